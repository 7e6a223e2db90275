// A proxy's folder: its key, the trust bundle that names it, and each policy that its receipts cite.
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileError, withLock, writeFileAtomic } from "@crossfoot/core/node";
import { PROXY_ID } from "../../admit/proxy/limits.js";
import type { StateStore } from "../../admit/store/store.js";
import { digestOf, sha256Hex } from "../../check/canonical/digest.js";
import type { Policy, TrustAnchor } from "../../check/schema/index.js";
import { generateKey } from "../../wire/keys.js";
import { editBundle } from "../trust-bundle-file.js";
import { toKeyReference, saveKey } from "../key-files.js";
import type { SettingsFiles } from "../settings-files.js";

const RECEIPT_TYPES = ["admission_receipt", "post_execution_receipt"];
const SHARED_KEYS = "proxy-key:";
const LOCK_TIMEOUT_MS = 30_000;

interface SharedKey {
  kid: string;
  alg: TrustAnchor["alg"];
  jwk: unknown;
}

/** Makes what `dir` lacks. Several proxies may do so at once. */
export async function prepareFolder(dir: string, policy: Policy): Promise<SettingsFiles> {
  const files = {
    policy: join(dir, "receipts", `policy-${digestOf(policy).value.slice(0, 16)}.json`),
    trustBundle: join(dir, "trust.json"),
    key: join(dir, "keys"),
  };
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw fileError("create the folder", dir, error);
  }
  await withLock(join(dir, "setup"), LOCK_TIMEOUT_MS, () => provideKey(files));
  if (!existsSync(files.policy)) writeFileAtomic(files.policy, `${JSON.stringify(policy, null, 2)}\n`);
  return files;
}

async function provideKey({ policy, trustBundle, key: folder }: SettingsFiles): Promise<void> {
  const hasKeys = holdsFile(folder, ".private.jwk");
  // Once a proxy has run, a key that the bundle lacks was taken out by a person, and is not made good.
  if (hasKeys && holdsFile(dirname(policy), ".json")) return;
  const isNamed = await editBundle(trustBundle, ({ issuers }) => issuers.some((one) => one.issuer_id === PROXY_ID));
  if (hasKeys && isNamed) return;
  const pair = await generateKey({ issuer: PROXY_ID });
  // The plain name may be that of a key that was lost, or of one that a killed first run left untrusted.
  const isTaken = isNamed || existsSync(join(folder, "proxy.private.jwk"));
  const stem = join(folder, isTaken ? nameKey(pair.kid) : "proxy");
  await saveKey(pair, stem, { bundle: trustBundle, issuer: PROXY_ID, evidenceTypes: RECEIPT_TYPES });
}

function holdsFile(folder: string, ending: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((name) => name.endsWith(ending));
}

function nameKey(kid: string): string {
  return `proxy-${sha256Hex(kid).slice(0, 16)}`;
}

/** Proxies on several machines sign one log, so each leaves its public key in their store. */
export async function shareKey(store: StateStore, key: SharedKey): Promise<void> {
  const write = { key: SHARED_KEYS + key.kid, value: JSON.stringify(key), keepUntil: Infinity };
  await store.update([], () => Promise.resolve({ writes: [write], receipts: [], durable: true }), Date.now());
}

/** Adds the other proxies' keys to the trust bundle, for receipts alone. */
export async function trustSharedKeys(store: StateStore, { trustBundle, key: folder }: SettingsFiles): Promise<void> {
  const shared = (await store.list(SHARED_KEYS, Date.now())).map((text) => JSON.parse(text) as SharedKey);
  await editBundle(trustBundle, ({ issuers }, save) => {
    const unknown = shared.filter(({ kid }) => !issuers.some((anchor) => anchor.kid === kid));
    const added = unknown.map(({ kid, alg, jwk }): TrustAnchor => {
      const path = join(folder, `${nameKey(kid)}.public.jwk`);
      writeFileAtomic(path, `${JSON.stringify(jwk, null, 2)}\n`);
      const public_key_ref = toKeyReference(trustBundle, path);
      return { issuer_id: PROXY_ID, kid, alg, public_key_ref, allowed_evidence_types: RECEIPT_TYPES };
    });
    if (added.length > 0) save([...issuers, ...added]);
  });
}
