import { errorMessage, isObject, type JsonObject, show } from "@crossfoot/core";
import { decode, encode } from "jose/base64url";
import type { TrustAnchor, TrustBundle } from "../check/schema/index.js";
import { dig, isBase64url } from "../check/values.js";
import { bytesOf, isProofPackage, readJson } from "./content.js";
import { CURVES, importPublicKey, type PublicKey } from "./keys.js";
import { headerRefusal, type SignatureClaim, verifyProof } from "./proof-package.js";
import { malformed, type Refusal, refuse } from "./refusal.js";
import { lookUpTrust, restrictionRefusal, standingRefusal, type Times } from "./trust.js";

const DETACHED = /^([\w-]{1,4096})\.\.([\w-]*)$/;
/** 64 bytes. Base64 leaves four bits of the last character unused, and they must be zero. */
const SIGNATURE = /^[\w-]{85}[AQgw]$/;
const MOST_HEADERS = 256;

/** A signature of one type cannot pass for one of another. */
export const EVIDENCE_TYP = "vate-evidence+jws";
export const RECEIPT_TYP = "vate-receipt+jws";
export const CALLER_TYP = "vate-caller-proof+jwt";

export interface Evidence {
  /** The exact bytes that were digested and signed. A string stands for its UTF-8. */
  content: Uint8Array | string;
  /** A compact detached JWS, `header..signature`, or the JSON text of a VATE proof package. */
  proof?: string | undefined;
}

/** The public JWK that an anchor's `public_key_ref` names. It is asked for once for each trust bundle. */
export type PublicKeySource = (anchor: TrustAnchor) => unknown;

export interface Trust {
  trustBundle: TrustBundle;
  publicKey: PublicKeySource;
}

/** What a signature must vouch for. */
interface Purpose {
  typ: string;
  issuer: unknown;
  evidenceType: string;
}

export interface Statement extends Purpose, Times {}

export type Verified = { ok: true; anchor: TrustAnchor; header: JsonObject } | Refusal;

/** The trusted key that a header names. */
interface Signer {
  header: JsonObject;
  anchor: TrustAnchor;
  key: PublicKey;
}

type KnownSigner = Signer & Purpose;

/** Verifies signatures against one trust bundle. Keys come from the bundle alone, never from a header. */
export class Signatures {
  private readonly keys = new Map<object, { alg: string; key: PublicKey }>();
  /** By header, which an issuer repeats. Only the look-up is saved: the key's dates and each signature are checked anew. */
  private readonly signers = new Map<string, KnownSigner[]>();

  constructor(
    private readonly bundle: TrustBundle,
    private readonly publicKey: PublicKeySource,
  ) {}

  /** A compact detached JWS over exact bytes. */
  detached(proof: string, payload: Uint8Array, statement: Statement): Promise<Verified> {
    const [, header, signature = ""] = DETACHED.exec(proof.trim()) ?? [];
    if (header !== undefined)
      return this.compact({ protected: header, payload: encode(payload), signature }, statement);
    const message = "its proof is no detached JWS, which has the form header..signature";
    return Promise.resolve(malformed({ pointer: "", message }));
  }

  compact(jws: SignatureClaim["jws"], statement: Statement): Promise<Verified> {
    const known = this.signers.get(jws.protected)?.find((one) => isFor(one, statement));
    return known && !standingRefusal(known.anchor, statement) ? verifyBy(known, jws) : this.lookUp(jws, statement);
  }

  private async lookUp(jws: SignatureClaim["jws"], statement: Statement): Promise<Verified> {
    const header = headerOf(jws.protected);
    if (header === undefined) return malformed({ pointer: "", message: "its proof's header is not JSON in base64url" });
    const [alg, kid] = [dig(header, "alg"), dig(header, "kid")];
    const refusal = headerRefusal(header, expectedTyp(header, statement.typ)) ?? algorithmRefusal(alg);
    if (refusal) return refusal;
    const { typ, issuer, evidenceType, signedAt: checkedAt } = statement;
    const trust = lookUpTrust(this.bundle, { issuer, evidenceType, checkedAt, alg, kid });
    const signer = trust.ok ? await this.signerOf(trust.anchor as TrustAnchor, header, statement) : trust;
    if ("reason" in signer) return signer;
    const verified = await verifyBy(signer, jws);
    if (verified.ok) this.remember(jws.protected, { ...signer, typ, issuer, evidenceType });
    return verified;
  }

  private remember(header: string, signer: KnownSigner): void {
    if (this.signers.size >= MOST_HEADERS) this.signers.clear();
    const others = this.signers.get(header)?.filter((one) => !isFor(one, signer)) ?? [];
    this.signers.set(header, [...others, signer]);
  }

  /** Evidence whose parsed content is `payload`, with either form of proof. */
  evidence(
    { content, proof }: Evidence & { proof: string },
    payload: unknown,
    statement: Statement,
  ): Promise<Verified> {
    if (!isProofPackage(proof)) return this.detached(proof, bytesOf(content), statement);
    const read = readJson(proof);
    return read.ok
      ? this.packaged(read.value as JsonObject, payload, statement)
      : Promise.resolve({ ...read, message: `its proof: ${read.message}` });
  }

  /** A VATE proof package over the canonical JSON of `payload`. */
  private async packaged(proof: JsonObject, payload: unknown, statement: Statement): Promise<Verified> {
    // The signer is looked up by what the package says, and that must be what the evidence is then taken for.
    if (proof.issuer !== statement.issuer || proof.evidence_type !== statement.evidenceType) {
      const named = `${show(proof.evidence_type)} evidence from ${show(proof.issuer)}`;
      return malformed({ pointer: "", message: `its proof is for other evidence: ${named}` });
    }
    const typ = expectedTyp(proof.protected, statement.typ);
    const input = { proof, payload, trustBundle: this.bundle, checkedAt: statement.signedAt, typ };
    // The signature is the last stage, and is verified below, where its refusal can say why.
    const verdict = verifyProof(input, () => true);
    if (!verdict.ok) return verdict;
    const { alg, anchor, jws } = verdict.claim;
    const signer = algorithmRefusal(alg) ?? (await this.signerOf(anchor as TrustAnchor, proof.protected, statement));
    return "reason" in signer ? signer : verifyBy(signer, jws);
  }

  private async signerOf(anchor: TrustAnchor, header: unknown, times: Times): Promise<Signer | Refusal> {
    const alg = String(dig(header, "alg"));
    const known = this.keys.get(anchor);
    const key = restrictionRefusal(anchor, times) ?? (known?.alg === alg ? known.key : await this.load(anchor, alg));
    if (typeof key !== "function") return key;
    // RFC 7515 §4.1.11 forbids even an empty crit, which VATE's check of the header lets pass.
    if (dig(header, "crit") !== undefined) return invalid("its proof's header has an empty crit");
    return { anchor, key, header: header as JsonObject };
  }

  private async load(anchor: TrustAnchor, alg: string): Promise<PublicKey | Refusal> {
    let jwk: unknown;
    try {
      jwk = await this.publicKey(anchor);
    } catch (cause) {
      return { ...invalid(`the public key ${show(anchor.kid)} could not be read`), cause };
    }
    try {
      const key = await importPublicKey(jwk, alg);
      this.keys.set(anchor, { alg, key });
      return key;
    } catch (error) {
      return invalid(`the public key ${show(anchor.kid)} cannot be used: ${errorMessage(error)}`);
    }
  }
}

async function verifyBy({ anchor, key, header }: Signer, jws: SignatureClaim["jws"]): Promise<Verified> {
  const holds =
    SIGNATURE.test(jws.signature) &&
    (await key(decode(jws.signature), bytesOf(`${jws.protected}.${jws.payload}`)).catch(() => false));
  return holds
    ? { ok: true, anchor, header }
    : invalid(`its signature does not verify with the key ${show(anchor.kid)}`);
}

function isFor(signer: KnownSigner, { typ, issuer, evidenceType }: Purpose): boolean {
  return signer.typ === typ && signer.issuer === issuer && signer.evidenceType === evidenceType;
}

function headerOf(encoded: string): unknown {
  const read = isBase64url(encoded) ? readJson(decode(encoded)) : undefined;
  return read?.ok ? read.value : undefined;
}

/** The header's own spelling if it names `typ`. It is a media type: case and `application/` are free (RFC 7515 §4.1.9). */
function expectedTyp(header: unknown, typ: string): string {
  const given = isObject(header) ? header.typ : undefined;
  return typeof given === "string" && [typ, `application/${typ}`].includes(given.toLowerCase()) ? given : typ;
}

function invalid(message: string): Refusal {
  return refuse("SIGNATURE_INVALID", { pointer: "", message });
}

/** A trust bundle cannot add to the algorithms. */
function algorithmRefusal(alg: unknown): Refusal | undefined {
  if (CURVES.has(alg)) return undefined;
  return refuse("ALG_NOT_ALLOWED", { pointer: "", message: `${show(alg)} is not accepted; use ES256 or Ed25519` });
}
