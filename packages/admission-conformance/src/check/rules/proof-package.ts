import type { Rule } from "@crossfoot/core";
import { digestOfBytes } from "../canonical/digest.js";
import { canonicalJson } from "../canonical/stringify.js";
import { encodeBase64url, isBase64url } from "../base64url.js";
import { headerRefusal } from "../../wire/jose.js";
import { mustBe } from "../values.js";
import type { ProofPackage } from "../schema/index.js";

export const proofEncodings: Rule<ProofPackage> = {
  id: "vate/proof-encodings",
  severity: "error",
  basis: "arithmetic",
  summary: "A proof package's encodings and digests agree with each other",
  explanation:
    "protected_b64u must encode the canonical header. The two digests are computed again: one from the payload that the package carries, and one from the encoded header and payload joined by a dot.",
  check(proof, context) {
    const { protected_b64u: header, detached_payload_b64u: payload } = proof;
    const garbled = (["detached_payload_b64u", "signature_b64u"] as const).find((key) => !isBase64url(proof[key]));
    if (garbled) {
      context.report(mustBe(`/${garbled}`, proof[garbled], "unpadded base64url"));
      return;
    }
    const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
    const parts = [
      ["protected_b64u", header, encodeBase64url(canonicalJson(proof.protected)), "the encoding of protected"],
      [
        "detached_payload_sha256/value",
        proof.detached_payload_sha256.value,
        digestOfBytes(bytes).value,
        "the payload's digest",
      ],
      [
        "signing_input_sha256/value",
        proof.signing_input_sha256.value,
        digestOfBytes(`${header}.${payload}`).value,
        "the digest of the header and payload",
      ],
    ] as const;
    // Each part goes into the next, so only the first that is wrong is named.
    const wrong = parts.find(([, actual, expected]) => actual !== expected);
    if (!wrong) return;
    const [path, actual, expected, what] = wrong;
    context.report({ pointer: `/${path}`, message: `${path.replace("/", ".")} is not ${what}`, expected, actual });
  },
};

export const usableProof: Rule<ProofPackage> = {
  id: "vate/unusable-proof",
  severity: "warning",
  basis: "judgement",
  summary: "A proof package's header is one that a verifier can accept",
  explanation: "Verifiers refuse the algorithm none and any crit extension. The corpus has such packages on purpose.",
  check(proof, context) {
    const refusal = headerRefusal(proof.protected);
    if (refusal) context.report({ pointer: refusal.pointer, message: refusal.message });
  },
};
