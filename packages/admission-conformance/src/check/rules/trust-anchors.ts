import { didYouMean, type Rule, show } from "@crossfoot/core";
import { VOCABULARY } from "../vocabulary.js";
import type { TrustBundle } from "../schema/index.js";

const NO_PUBLIC_KEY = /^(none|HS\d+)$/i;

export const usableAnchors: Rule<TrustBundle> = {
  id: "vate/unusable-anchor",
  severity: "warning",
  basis: "standard",
  citation: "VATE trust bundle hardening; JOSE proof profile, Algorithm Policy",
  summary: "Each anchor is listed once, with a public-key algorithm and registered evidence types",
  explanation:
    "The bundle is well formed, but a verifier will deny whatever rests on such an anchor. A key that is listed twice is ambiguous, even where one of the entries is revoked.",
  check({ issuers }, context) {
    const firsts = new Map<string, number>();
    issuers.forEach(({ issuer_id, kid, alg, allowed_algs, allowed_evidence_types }, index) => {
      const at = `/issuers/${index}`;
      const key = JSON.stringify([issuer_id, kid]);
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, index);
      else
        context.report({ pointer: `${at}/kid`, message: `issuers[${first}] has this key too, so neither is trusted` });

      const weak = (allowed_algs ?? [alg]).find((name) => NO_PUBLIC_KEY.test(name));
      if (weak !== undefined) {
        const message = `${show(weak)} is no public-key signature, so it cannot show who signed`;
        context.report({ pointer: `${at}/${allowed_algs ? "allowed_algs" : "alg"}`, message, actual: weak });
      }
      allowed_evidence_types.forEach((type, position) => {
        if (Object.hasOwn(VOCABULARY, type)) return;
        const message = `${show(type)} is not a registered evidence type${didYouMean(type, Object.keys(VOCABULARY))}`;
        context.report({ pointer: `${at}/allowed_evidence_types/${position}`, message, actual: type });
      });
    });
  },
};
