import { statSync } from "node:fs";
import { option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { policyInputKind } from "../check/enforceable.js";
import type { Settings } from "../admit/index.js";
import { readReliable } from "./exact-record.js";
import { createNodeSigner, findSigningKey, readJwk, readTrust } from "./key-files.js";

export const SETTINGS_FILES = {
  policy: option.required(option.path),
  trustBundle: option.required(option.path),
  /**
   * The private key that signs receipts, or a folder of `*.private.jwk` files. From a folder, the verifier takes its
   * newest key in the trust bundle, and so follows a rotation.
   */
  key: option.required(option.path),
};
export type SettingsFiles = OptionsOf<typeof SETTINGS_FILES>;

export async function readSettings(files: SettingsFiles): Promise<Settings & { keyPath: string }> {
  const policy = await readReliable(files.policy, policyInputKind);
  const trust = await readTrust(files.trustBundle);
  const isFolder = statSync(files.key, { throwIfNoEntry: false })?.isDirectory();
  const keyPath = isFolder
    ? await findSigningKey(files.key, trust.trustBundle, policy.issuer.id, "admission_receipt")
    : files.key;
  return { policy, ...trust, signingKey: await createNodeSigner(await readJwk(keyPath)), keyPath };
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
  requireOptions("watchSettings", files, SETTINGS_FILES);
  const readVersions = (): string => [files.policy, files.trustBundle, files.key].map(readFileVersion).join();
  const read = async (): Promise<Settings> => {
    const { policy, trustBundle, publicKey, signingKey } = await readSettings(files);
    return { policy, trustBundle, publicKey, signingKey };
  };
  let seen: string | undefined = readVersions();
  /** Shared, so that no decision goes ahead on the old settings while the new ones are being read. */
  let reading: Promise<Settings> | undefined;
  function reload(): Promise<Settings> | undefined {
    const current = readVersions();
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

function readFileVersion(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : "missing";
}
