import { createPrivateKey, type JsonWebKey, sign } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { promisify } from "node:util";
import { didYouMean, InputError, option, optionError, type OptionsOf, requireOptions, show } from "@crossfoot/core";
import { createFile, readBytes } from "@crossfoot/core/node";
import type { SentFile } from "@crossfoot/core/verify";
import { VOCABULARY } from "../check/vocabulary.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import { dig } from "../check/values.js";
import { type KeyPair, type Signer, toSigner } from "../wire/keys.js";
import type { Trust, TrustAnchor } from "../admit/index.js";
import { editBundle } from "./trust-bundle-file.js";
import { readExactRecord, readReliable } from "./exact-record.js";

const signOnThread = promisify(sign);

/** Reads a key's file. Its errors quote nothing of the file, which may be a secret. */
export async function readJwk(path: string): Promise<unknown> {
  const { value, faults } = await readExactRecord(path);
  if (faults.length === 0 && typeof value === "object") return value;
  throw new InputError(`${path} is not a JSON Web Key`, { hint: "crossfoot vate keygen makes one." });
}

/** The file of the newest key that a bundle trusts for `type` from `issuer`. `path` is a private key, or a folder of them. */
export async function findSigningKey(
  path: string,
  { issuers }: Trust["trustBundle"],
  issuer: string,
  type: string,
): Promise<string> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const names = isFolder ? readdirSync(path).filter((name) => name.endsWith(".private.jwk")) : undefined;
  const files = new Map<unknown, string>();
  for (const file of names?.map((name) => join(path, name)) ?? [path]) files.set(dig(await readJwk(file), "kid"), file);
  const own = issuers.filter(({ issuer_id, kid }) => issuer_id === issuer && files.has(kid));
  const file = files.get(own.findLast(({ allowed_evidence_types: types }) => types.includes(type))?.kid);
  if (file !== undefined) return file;
  const message = `${path} has no private key that the trust bundle trusts for ${type} from ${issuer}`;
  throw new InputError(message, { reason: "not-found", hint: "crossfoot vate keygen makes one." });
}

/** A lone signature is made at once, since a trip to another thread takes longer. Those that come with it make the trip. */
export async function createNodeSigner(jwk: unknown): Promise<Signer> {
  const { alg, kid } = await toSigner(jwk);
  const key = { key: createPrivateKey({ key: jwk as JsonWebKey, format: "jwk" }), dsaEncoding: "ieee-p1363" } as const;
  const digest = alg === "ES256" ? "sha256" : null;
  let isFirst = true;
  return {
    alg,
    kid,
    sign(data) {
      if (!isFirst) return signOnThread(digest, data, key);
      isFirst = false;
      void Promise.resolve().then(() => (isFirst = true));
      return sign(digest, data, key);
    },
  };
}

/** A trust bundle whose `public_key_ref`s are paths from its own folder. */
export async function readTrust(path: string): Promise<Trust> {
  const trustBundle = await readReliable(path, trustBundleKind);
  return { trustBundle, publicKey: (anchor) => readJwk(publicKeyPath(path, anchor)) };
}

/** A trust bundle and those of its public keys that exist, as `auditReceipts` and `verify` take them. */
export async function trustFiles(path: string): Promise<SentFile[]> {
  const { trustBundle } = await readTrust(path);
  const keys = trustBundle.issuers
    .map((anchor) => relative(".", publicKeyPath(path, anchor)))
    .filter((key) => existsSync(key));
  return [...new Set([relative(".", path), ...keys])].map((one) => ({
    path: one.replaceAll(sep, "/"),
    bytes: readBytes(one),
  }));
}

export function publicKeyPath(bundlePath: string, anchor: TrustAnchor): string {
  return resolve(dirname(bundlePath), anchor.public_key_ref);
}

const ANCHOR_OPTIONS = {
  /** The trust bundle's file. It is made if there is none. */
  bundle: option.required(option.path),
  issuer: option.required(option.text),
  evidenceTypes: option.required(option.listOf(option.text)),
};
export type AnchorOptions = OptionsOf<typeof ANCHOR_OPTIONS>;

export interface KeyPaths {
  privatePath: string;
  publicPath: string;
}

/** Writes `STEM.private.jwk`, for its owner alone, and `STEM.public.jwk`. It never replaces a key, and a failure leaves none. */
export async function saveKey(pair: KeyPair, stem: string, anchor?: AnchorOptions): Promise<KeyPaths> {
  if (!anchor) return withKeyFiles(pair, stem, () => undefined);
  requireOptions("saveKey", anchor, ANCHOR_OPTIONS);
  const { bundle: path, issuer: issuer_id, evidenceTypes } = anchor;
  requireEvidenceTypes(evidenceTypes);
  return editBundle(path, (bundle, save) => {
    const { kid, alg } = pair;
    if (bundle.issuers.some((one) => one.issuer_id === issuer_id && one.kid === kid)) {
      throw new InputError(`${path} already has the key ${show(kid)}`, { reason: "conflict" });
    }
    return withKeyFiles(pair, stem, ({ publicPath }) => {
      const public_key_ref = toKeyReference(path, publicPath);
      save([
        ...bundle.issuers,
        { issuer_id, kid, alg, public_key_ref, allowed_evidence_types: [...new Set(evidenceTypes)] },
      ]);
    });
  });
}

/** Writes a key's two files and calls `finish`. If anything fails the files go again, so that they do not block a retry. */
export function withKeyFiles(pair: KeyPair, stem: string, finish: (paths: KeyPaths) => void): KeyPaths {
  const paths = { privatePath: `${stem}.private.jwk`, publicPath: `${stem}.public.jwk` };
  const taken = Object.values(paths).find((path) => existsSync(path));
  if (taken) {
    const hint = "Name another file: a key is never replaced.";
    throw new InputError(`${taken} already exists`, { reason: "would-overwrite", hint });
  }
  const made: string[] = [];
  const create = (path: string, jwk: object, mode: number): void => {
    createFile(path, `${JSON.stringify(jwk, null, 2)}\n`, { mode });
    made.push(path);
  };
  try {
    create(paths.privatePath, pair.privateJwk, 0o600);
    create(paths.publicPath, pair.publicJwk, 0o644);
    finish(paths);
    return paths;
  } catch (error) {
    for (const path of made) rmSync(path, { force: true });
    throw error;
  }
}

export function toKeyReference(bundlePath: string, publicPath: string): string {
  return relative(dirname(bundlePath), publicPath).replaceAll(sep, "/");
}

function requireEvidenceTypes(types: readonly string[]): void {
  const unknown = types.find((type) => !Object.hasOwn(VOCABULARY, type));
  if (unknown !== undefined)
    throw optionError(`${show(unknown)} is not an evidence type${didYouMean(unknown, Object.keys(VOCABULARY))}`);
  if (types.length === 0) throw optionError("a key must be trusted for at least one evidence type");
}
