import { type Finding, sameJson } from "@crossfoot/core";
import type { Bundle, EvidenceFile } from "@crossfoot/core/verify";
import { findUnenforceable } from "../../check/enforceable.js";
import { trustBundleKind } from "../../check/kinds/messages.js";
import type { TrustAnchor, TrustBundle } from "../../check/schema/index.js";
import { ReceiptSignatures } from "../../wire/receipt-signatures.js";
import { placeInEntry, readEntries } from "./files.js";

/** The trust bundles and public keys among some files. */
export interface Keyring {
  roles: Bundle["files"];
  findings: Finding[];
  /** The keys that a signature needed, and that are not among the files. Nothing is known of such a signature. */
  missing: ReadonlySet<string>;
  /** Undefined if a bundle cannot be relied on. */
  signatures: ReceiptSignatures | undefined;
}

const NO_KEY = new Error("the key is not among the files");

/** Undefined if there is no trust bundle among `all`. */
export async function readKeyring(all: readonly EvidenceFile[], now: number): Promise<Keyring | undefined> {
  const bundles = all.filter(({ kind }) => kind === trustBundleKind.id);
  if (bundles.length === 0) return undefined;
  const [findings, issuers, keys] = [[] as Finding[], [] as TrustAnchor[], new Map<string, EvidenceFile>()];
  const publicKeys = all.filter(({ first }) => first?.kty !== undefined && first.d === undefined);
  for (const file of bundles) {
    for (const entry of await readEntries(file)) {
      const fault = findUnenforceable(trustBundleKind, entry.value);
      if (fault) findings.push(placeInEntry(entry, fault));
      for (const anchor of fault ? [] : (entry.value as TrustBundle).issuers) {
        if (!issuers.some((one) => sameJson(one, anchor))) issuers.push(anchor);
        const key = findKeyFile(anchor, file, publicKeys);
        if (key) keys.set(identifyKey(anchor), key);
      }
    }
  }
  const missing = new Set<string>();
  function publicKey(anchor: TrustAnchor): unknown {
    const key = keys.get(identifyKey(anchor));
    if (key) return key.first;
    missing.add(anchor.public_key_ref);
    throw NO_KEY;
  }
  const trustBundle: TrustBundle = { version: "vate-trust-bundle-2026-07", trust_bundle_id: "all", issuers };
  const roles = [
    ...bundles.map(({ path }) => ({ path, role: "trust bundle" })),
    ...[...new Set(keys.values())].map(({ path }) => ({ path, role: "public key" })),
  ];
  const signatures =
    findings.length > 0
      ? undefined
      : new ReceiptSignatures({ trustBundle, publicKey, now }, ({ cause }) => cause === NO_KEY);
  return { roles, findings, missing, signatures };
}

function identifyKey({ issuer_id, kid }: TrustAnchor): string {
  return JSON.stringify([issuer_id, kid]);
}

/** By its path from the bundle. Files that come loose have lost their folders, so then by `kid` or by name. */
function findKeyFile(
  { public_key_ref: reference, kid }: TrustAnchor,
  bundle: EvidenceFile,
  keys: readonly EvidenceFile[],
): EvidenceFile | undefined {
  const resolve = (path: string): string =>
    new URL(`./${path}`.replace(/\/+/g, "/").replace(/[%?#]/g, encodeURIComponent), "file:///a/b/c/d/e/").href;
  const wanted = resolve(`${bundle.folder}/${reference}`);
  return (
    keys.find(({ path }) => resolve(path) === wanted) ??
    keys.find(({ first }) => first?.kid === kid) ??
    keys.find(({ name, first }) => name === reference.split("/").at(-1) && first?.kid === undefined)
  );
}
