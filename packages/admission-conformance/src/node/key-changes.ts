import { resolve } from "node:path";
import { InputError, option, type OptionsOf, requireOptions, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { trustBundleKind } from "../check/kinds/messages.js";
import { checkKeyInForce } from "../wire/trust.js";
import { type Algorithm, generateKey, KEY_OPTIONS } from "../wire/keys.js";
import type { TrustAnchor } from "../admit/index.js";
import { editBundle } from "./trust-bundle-file.js";
import { readExactRecord } from "./exact-record.js";
import { type KeyPaths, toKeyReference, publicKeyPath, withKeyFiles } from "./key-files.js";

export const ROTATE_OPTIONS = {
  /** The trust bundle's file. */
  bundle: option.required(option.path),
  /** The new key's files, without an ending. */
  stem: option.required(option.path),
  /** The old key's by default. */
  alg: KEY_OPTIONS.alg,
  /** How long the old key can still sign, so that calls under way can finish; 5 minutes by default. */
  overlapMs: option.numeric("a number of milliseconds, 0 or more and under 30 years", (ms) => ms >= 0 && ms <= 1e12),
  /** The clock's by default. */
  now: option.time,
};
export type RotateOptions = OptionsOf<typeof ROTATE_OPTIONS>;

export interface Rotation extends KeyPaths {
  kid: string;
  retiredKid: string;
  retiredAt: string;
  /** If so, the old key gets no overlap, and its receipts stay invalid. */
  wasRevoked: boolean;
}

/**
 * Makes a new key that is trusted as `key` is, and retires `key`. The old key stays in the bundle, so that the receipts
 * that it signed still verify. `key` is a `kid`, or the path of either of a key's files.
 */
export async function rotateKey(key: string, options: RotateOptions): Promise<Rotation> {
  requireOptions("rotateKey", options, ROTATE_OPTIONS);
  const { bundle: path, stem, overlapMs = 5 * 60_000, now = Date.now() } = options;
  await readExactRecord(path, trustBundleKind);
  return editBundle(path, async ({ issuers }, save) => {
    const [old, other] = findAnchors(key, issuers, path);
    if (other) throw new InputError(`${path} lists ${show(key)} more than once`, { reason: "conflict" });
    const pair = await generateKey({ issuer: old.issuer_id, alg: options.alg ?? (old.alg as Algorithm) });
    const end = new Date(new Date(now).getTime() + overlapMs).toISOString();
    const retiredAt = old.not_after !== undefined && compareInstants(old.not_after, end) < 0 ? old.not_after : end;
    const files = withKeyFiles(pair, stem, ({ publicPath }) => {
      const lifetime = {
        status: undefined,
        not_before: undefined,
        not_after: undefined,
        expires_at: undefined,
        revoked_at: undefined,
      };
      const identity = {
        kid: pair.kid,
        alg: pair.alg,
        allowed_algs: undefined,
        public_key_ref: toKeyReference(path, publicPath),
      };
      const successor = Object.assign<TrustAnchor, object>({ ...old }, { ...lifetime, ...identity });
      save([...issuers.map((one) => (one === old ? { ...old, not_after: retiredAt } : one)), successor]);
    });
    const time = new Date(now).toISOString();
    const wasRevoked = checkKeyInForce(old, { signedAt: time, now: time })?.reason === "TRUST_ANCHOR_REVOKED";
    return { ...files, kid: pair.kid, retiredKid: old.kid, retiredAt, wasRevoked };
  });
}

/** Withdraws all trust in a key: nothing that it signed verifies any more, whatever its date. Returns its `kid`. */
export async function revokeKey(key: string, bundle: string): Promise<string> {
  await readExactRecord(bundle, trustBundleKind);
  return editBundle(bundle, ({ issuers }, save) => {
    const revoked = findAnchors(key, issuers, bundle);
    save(issuers.map((one) => (revoked.includes(one) ? { ...one, status: "revoked" } : one)));
    return revoked[0].kid;
  });
}

function findAnchors(key: string, issuers: readonly TrustAnchor[], bundle: string): [TrustAnchor, ...TrustAnchor[]] {
  const file = resolve(key.replace(/\.private\.jwk$/, ".public.jwk"));
  const [first, ...rest] = issuers.filter((one) => one.kid === key || publicKeyPath(bundle, one) === file);
  if (first) return [first, ...rest];
  const hint = "Give the key's kid, or the path of its public or private file.";
  throw new InputError(`${bundle} does not have the key ${show(key)}`, { reason: "not-found", hint });
}
