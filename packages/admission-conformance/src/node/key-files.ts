import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { didYouMean, InputError, show } from "@crossfoot/core";
import { fileError, readRecord, withLock, writeFileAtomic } from "@crossfoot/core/node";
import { VOCABULARY } from "../gates/vocabulary.js";
import { trustBundleKind } from "../kinds/messages.js";
import type { TrustBundle } from "../schema/index.js";
import { requireReliable } from "../verifier/inputs.js";
import type { KeyPair } from "../verifier/keys.js";
import type { Trust, TrustAnchor } from "../verifier/types.js";
import { readExactRecord } from "./exact-record.js";

const LOCK_TIMEOUT_MS = 30_000;

/** Its errors quote nothing of the file, which may be a secret. */
export async function readJwk(path: string): Promise<unknown> {
  const { value, faults } = await readExactRecord(path);
  if (faults.length === 0 && typeof value === "object") return value;
  throw new InputError(`${path} is not a JSON Web Key`, { hint: "crossfoot vate keygen makes one." });
}

/** A trust bundle whose `public_key_ref`s are paths from its own folder. */
export async function readTrust(path: string): Promise<Trust> {
  const trustBundle = await readRecord(path, trustBundleKind);
  requireReliable(trustBundleKind, trustBundle, path);
  return { trustBundle, publicKey: (anchor) => readJwk(publicKeyPath(path, anchor)) };
}

export function publicKeyPath(bundlePath: string, anchor: TrustAnchor): string {
  return resolve(dirname(bundlePath), anchor.public_key_ref);
}

export interface AnchorOptions {
  /** The trust bundle's file. It is made if there is none. */
  bundle: string;
  issuer: string;
  evidenceTypes: readonly string[];
}

/** Writes `STEM.private.jwk`, for its owner alone, and `STEM.public.jwk`. It never replaces a key. */
export async function saveKey(
  pair: KeyPair,
  stem: string,
  anchor?: AnchorOptions,
): Promise<{ privatePath: string; publicPath: string }> {
  const [privatePath, publicPath] = [`${stem}.private.jwk`, `${stem}.public.jwk`];
  const taken = [privatePath, publicPath].find((path) => existsSync(path));
  if (taken) throw new InputError(`${taken} already exists`, { hint: "Name another file: a key is never replaced." });
  const save = async (): Promise<void> => {
    const bundle = anchor && (await withAnchor(pair, publicPath, anchor));
    create(privatePath, pair.privateJwk, 0o600);
    create(publicPath, pair.publicJwk, 0o644);
    if (anchor) writeFileAtomic(anchor.bundle, `${JSON.stringify(bundle, null, 2)}\n`);
  };
  await (anchor ? withLock(lockedName(anchor.bundle), LOCK_TIMEOUT_MS, save) : save());
  return { privatePath, publicPath };
}

/** Writers of one bundle take turns, by whatever link they name it, or the last would drop the others' anchors. */
function lockedName(bundle: string): string {
  try {
    mkdirSync(dirname(bundle), { recursive: true });
    return existsSync(bundle) ? realpathSync(bundle) : bundle;
  } catch (error) {
    throw fileError("write", bundle, error);
  }
}

async function withAnchor(
  { kid, alg }: KeyPair,
  publicPath: string,
  { bundle: path, issuer, evidenceTypes }: AnchorOptions,
): Promise<TrustBundle> {
  const unknown = evidenceTypes.find((type) => !Object.hasOwn(VOCABULARY, type));
  if (unknown !== undefined) {
    throw new InputError(`${show(unknown)} is not an evidence type${didYouMean(unknown, Object.keys(VOCABULARY))}`);
  }
  if (evidenceTypes.length === 0) throw new InputError("a key must be trusted for at least one evidence type");
  const bundle = await bundleAt(path);
  if (bundle.issuers.some((one) => one.issuer_id === issuer && one.kid === kid)) {
    throw new InputError(`${path} already has the key ${show(kid)}`);
  }
  const public_key_ref = relative(dirname(path), publicPath).replaceAll(sep, "/");
  const anchor = { issuer_id: issuer, kid, alg, public_key_ref, allowed_evidence_types: [...new Set(evidenceTypes)] };
  return { ...bundle, issuers: [...bundle.issuers, anchor] };
}

async function bundleAt(path: string): Promise<TrustBundle> {
  if (!existsSync(path))
    return { version: "vate-trust-bundle-2026-07", trust_bundle_id: basename(path, ".json"), issuers: [] };
  const bundle = await readRecord(path, trustBundleKind);
  if (/^\s*\{/.test(readFileSync(path, "utf8"))) return bundle;
  throw new InputError(`cannot add to ${path}: it is not JSON in UTF-8, and writing it anew would lose its form`);
}

function create(path: string, jwk: object, mode: number): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${JSON.stringify(jwk, null, 2)}\n`, { flag: "wx", mode, flush: true });
  } catch (error) {
    throw fileError("write", path, error);
  }
}
