import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, option, requireOptions } from "@crossfoot/core";
import { dig } from "../check/values.js";
import type { Policy, TrustBundle } from "../check/schema/index.js";
import { policyKind } from "../check/enforceable.js";
import type { Settings } from "../admit/index.js";
import { readReliable } from "./exact-record.js";
import { readJwk, readTrust } from "./key-files.js";

export interface SettingsFiles {
  policy: string;
  trustBundle: string;
  /**
   * The private key that signs receipts, or a folder of `*.private.jwk` files. From a folder, the verifier takes its
   * newest key in the trust bundle, and so follows a rotation.
   */
  key: string;
}

export async function readSettings(files: SettingsFiles): Promise<Settings & { keyPath: string }> {
  const policy = await readReliable(files.policy, policyKind);
  const trust = await readTrust(files.trustBundle);
  const isFolder = statSync(files.key, { throwIfNoEntry: false })?.isDirectory();
  const keyPath = isFolder ? await newestKey(files.key, policy, trust.trustBundle) : files.key;
  return { policy, ...trust, signingKey: await readJwk(keyPath), keyPath };
}

/**
 * Reads a verifier's files, and again whenever one has changed. Spread the result into the options of `createGuard` or
 * `createVerifier`. The files are looked at before each decision, so a revocation applies to the very next one.
 *
 * @example
 * const settings = await watchSettings({ policy: "policy.json", trustBundle: "trust.json", key: "keys" });
 */
export async function watchSettings(
  files: SettingsFiles,
): Promise<Settings & { reload: () => Promise<Settings> | undefined }> {
  const path = option.required(option.text);
  requireOptions("watchSettings", files, { policy: path, trustBundle: path, key: path });
  const stamp = (): string => [files.policy, files.trustBundle, files.key].map(stampOf).join();
  const read = async (): Promise<Settings> => {
    const { policy, trustBundle, publicKey, signingKey } = await readSettings(files);
    return { policy, trustBundle, publicKey, signingKey };
  };
  let seen: string | undefined = stamp();
  /** Shared, so that no decision goes ahead on the old settings while the new ones are being read. */
  let reading: Promise<Settings> | undefined;
  function reload(): Promise<Settings> | undefined {
    const current = stamp();
    if (current === seen) return reading;
    seen = current;
    const mine = (reading = read());
    mine.then(
      () => reading === mine && (reading = undefined),
      () => (seen = undefined),
    );
    return mine;
  }
  return { ...(await read()), reload };
}

function stampOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : "missing";
}

async function newestKey(folder: string, policy: Policy, { issuers }: TrustBundle): Promise<string> {
  const paths = new Map<unknown, string>();
  for (const name of readdirSync(folder).filter((one) => one.endsWith(".private.jwk"))) {
    paths.set(dig(await readJwk(join(folder, name)), "kid"), join(folder, name));
  }
  const own = issuers.filter(({ issuer_id, kid }) => issuer_id === policy.issuer.id && paths.has(kid));
  const path = paths.get(own.findLast(({ allowed_evidence_types: types }) => types.includes("admission_receipt"))?.kid);
  if (path !== undefined) return path;
  const message = `${folder} has no private key that the trust bundle trusts for admission_receipt from ${policy.issuer.id}`;
  throw new InputError(message, { reason: "not-found", hint: "crossfoot vate keygen makes one." });
}
