import { type Finding, sameJson } from "@crossfoot/core";
import type { Bundle, EvidenceFile } from "@crossfoot/core/verify";
import { unreliability } from "../check/enforceable.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import type { TrustAnchor, TrustBundle } from "../check/schema/index.js";
import { ReceiptSignatures } from "../wire/receipt-signatures.js";
import { entriesOf } from "./entries.js";

/** The trust bundles and public keys among some files. */
export interface Keyring {
  files: Bundle["files"];
  findings: Finding[];
  /** The keys that a signature needed, and that are not among the files. */
  missing: ReadonlySet<string>;
  /** The faults that `check` finds in a signature. There are none if its key is missing, since then nothing is known. */
  verify(check: (signatures: ReceiptSignatures) => Promise<Finding[]>): Promise<Finding[]>;
}

/** Undefined if there is no trust bundle among `all`. */
export async function keyringOf(all: readonly EvidenceFile[], now: number): Promise<Keyring | undefined> {
  const bundles = all.filter(({ kind }) => kind === trustBundleKind.id);
  if (bundles.length === 0) return undefined;
  const files: Bundle["files"] = bundles.map(({ path }) => ({ path, role: "trust bundle" }));
  const findings: Finding[] = [];
  const issuers: TrustAnchor[] = [];
  const keys = new Map<string, EvidenceFile>();
  const publicKeys = all.filter(({ first }) => first?.kty !== undefined && first.d === undefined);
  for (const file of bundles) {
    for (const { value, place } of await entriesOf(file)) {
      const fault = unreliability(trustBundleKind, value);
      if (fault) findings.push(place(fault));
      for (const anchor of fault ? [] : (value as TrustBundle).issuers) {
        if (!issuers.some((one) => sameJson(one, anchor))) issuers.push(anchor);
        const key = keyFileOf(anchor, file, publicKeys);
        if (key) keys.set(nameOf(anchor), key);
      }
    }
  }
  files.push(...[...new Set(keys.values())].map(({ path }) => ({ path, role: "public key" })));

  const missing = new Set<string>();
  let misses = 0;
  function publicKey(anchor: TrustAnchor): unknown {
    const key = keys.get(nameOf(anchor));
    if (!key) misses += missing.add(anchor.public_key_ref).size;
    return key?.first;
  }
  const trustBundle: TrustBundle = { version: "vate-trust-bundle-2026-07", trust_bundle_id: "all", issuers };
  const signatures = findings.length === 0 ? new ReceiptSignatures({ trustBundle, publicKey, now }) : undefined;
  return {
    files,
    findings,
    missing,
    async verify(check) {
      const before = misses;
      const faults = signatures ? await check(signatures) : [];
      return misses === before ? faults : [];
    },
  };
}

function nameOf({ issuer_id, kid }: TrustAnchor): string {
  return JSON.stringify([issuer_id, kid]);
}

/** By its path from the bundle. Files that come loose have lost their folders, so then by `kid` or by name. */
function keyFileOf(
  { public_key_ref: reference, kid }: TrustAnchor,
  bundle: EvidenceFile,
  keys: readonly EvidenceFile[],
): EvidenceFile | undefined {
  const resolved = (path: string): string =>
    new URL(path.replace(/[%?#]/g, encodeURIComponent), "file:///a/b/c/d/e/").href;
  const wanted = resolved(`./${bundle.folder}/${reference}`.replace(/\/+/g, "/"));
  return (
    keys.find(({ path }) => resolved(`./${path}`.replace(/\/+/g, "/")) === wanted) ??
    keys.find(({ first }) => first?.kid === kid) ??
    keys.find(({ name, first }) => name === reference.split("/").at(-1) && first?.kid === undefined)
  );
}
