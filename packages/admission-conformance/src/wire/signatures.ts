import { errorMessage, isObject, type JsonObject, show } from "@crossfoot/core";
import type { CryptoKey } from "jose";
import { flattenedVerify } from "jose/jws/flattened/verify";
import { sha256Hex } from "../check/canonical/digest.js";
import type { ProofPackage, TrustAnchor, TrustBundle } from "../check/schema/index.js";
import { encodeBase64url, isProofPackage, readBase64urlJson, readJson, toBytes } from "./content.js";
import { CURVES, importPublicKey } from "./keys.js";
import { checkHeader, checkProofPackage } from "./proof-package.js";
import { malformed, type Refusal, refuse } from "./refusal.js";
import { lookUpTrust, checkKeyRestrictions, type Times } from "./trust.js";

const DETACHED = /^([\w-]{1,4096})\.\.([\w-]*)$/;
/** 64 bytes. Base64 leaves four bits of the last character unused, and they must be zero, or one signature has many forms. */
const SIGNATURE = /^[\w-]{85}[AQgw]$/;
const MOST_REMEMBERED = 256;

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
export interface Statement extends Times {
  typ: string;
  issuer: unknown;
  evidenceType: string;
  /** A request cites it, so the very same signature is likely to come again. */
  isCited?: boolean;
}

export type Verified = { ok: true; anchor: TrustAnchor; header: JsonObject } | Refusal;

/** The three parts of a JWS, in base64url. */
type Jws = Record<"protected" | "payload" | "signature", string>;

/** Verifies signatures against one trust bundle. Keys come from the bundle alone, never from a header. */
export class Signatures {
  private readonly keys = new Map<TrustAnchor, { alg: string; key: CryptoKey }>();
  /** By their base64url, the headers of signatures that held. A signer uses one header over and over. */
  private readonly headers = new Map<string, JsonObject>();
  /** An agent cites one authority call after call. Only the arithmetic is remembered: trust and time are judged anew. */
  private readonly heldEvidence = new Map<string, CryptoKey>();

  constructor(
    private readonly bundle: TrustBundle,
    private readonly publicKey: PublicKeySource,
  ) {}

  /** A compact detached JWS over exact bytes. */
  async detached(proof: string, payload: Uint8Array, statement: Statement): Promise<Verified> {
    const [, header, signature = ""] = DETACHED.exec(proof.trim()) ?? [];
    if (header !== undefined)
      return this.compact({ protected: header, payload: encodeBase64url(payload), signature }, statement);
    return malformed("its proof is no detached JWS, which has the form header..signature");
  }

  async compact(jws: Jws, statement: Statement): Promise<Verified> {
    const header = this.headers.get(jws.protected) ?? (readBase64urlJson(jws.protected) as JsonObject | undefined);
    if (header === undefined) return malformed("its proof's header is not JSON in base64url");
    const refusal = checkHeader(header, spellTyp(header, statement.typ)) ?? checkAlgorithm(header.alg);
    if (refusal) return refusal;
    const { issuer, evidenceType, signedAt: checkedAt } = statement;
    const trust = lookUpTrust(this.bundle, { issuer, evidenceType, checkedAt, alg: header.alg, kid: header.kid });
    return trust.ok ? this.verify(jws, header, trust.anchor as TrustAnchor, statement) : trust;
  }

  /** Evidence whose parsed content is `payload`. A VATE proof package covers its canonical JSON. */
  async evidence(
    { content, proof: text }: Evidence & { proof: string },
    payload: unknown,
    statement: Statement,
  ): Promise<Verified> {
    if (!isProofPackage(text)) return this.detached(text, toBytes(content), statement);
    const read = readJson(text);
    if (!read.ok) return { ...read, message: `its proof: ${read.message}` };
    const proof = read.value as ProofPackage;
    // The signer is looked up by what the package says, and that must be what the evidence is then taken for.
    if (proof.issuer !== statement.issuer || proof.evidence_type !== statement.evidenceType) {
      const named = `${show(proof.evidence_type)} evidence from ${show(proof.issuer)}`;
      return malformed(`its proof is for other evidence: ${named}`);
    }
    const typ = spellTyp(proof.protected, statement.typ);
    const verdict = checkProofPackage({ proof, payload, trustBundle: this.bundle, checkedAt: statement.signedAt, typ });
    if (!verdict.ok) return verdict;
    const jws = {
      protected: proof.protected_b64u,
      payload: proof.detached_payload_b64u,
      signature: proof.signature_b64u,
    };
    return (
      checkAlgorithm(proof.protected.alg) ?? this.verify(jws, proof.protected, verdict.anchor as TrustAnchor, statement)
    );
  }

  private async verify(jws: Jws, header: JsonObject, anchor: TrustAnchor, statement: Statement): Promise<Verified> {
    const alg = String(header.alg);
    const key = checkKeyRestrictions(anchor, statement) ?? (await this.loadKey(anchor, alg));
    if ("reason" in key) return key;
    const digest = statement.isCited ? sha256Hex(`${jws.protected}.${jws.payload}.${jws.signature}`) : undefined;
    const holds =
      (digest !== undefined && this.heldEvidence.get(digest) === key) ||
      (SIGNATURE.test(jws.signature) && (await flattenedVerify(jws, key, { algorithms: [alg] }).catch(() => false)));
    if (!holds) return refuse("SIGNATURE_INVALID", `its signature does not verify with the key ${show(anchor.kid)}`);
    if (this.headers.size < MOST_REMEMBERED) this.headers.set(jws.protected, header);
    if (this.heldEvidence.size >= MOST_REMEMBERED) this.heldEvidence.clear();
    if (digest !== undefined) this.heldEvidence.set(digest, key);
    return { ok: true, anchor, header };
  }

  private async loadKey(anchor: TrustAnchor, alg: string): Promise<CryptoKey | Refusal> {
    const known = this.keys.get(anchor);
    if (known?.alg === alg) return known.key;
    let jwk: unknown;
    try {
      jwk = await this.publicKey(anchor);
    } catch (cause) {
      return { ...refuse("SIGNATURE_INVALID", `the public key ${show(anchor.kid)} could not be read`), cause };
    }
    try {
      const key = await importPublicKey(jwk, alg);
      this.keys.set(anchor, { alg, key });
      return key;
    } catch (error) {
      return refuse("SIGNATURE_INVALID", `the public key ${show(anchor.kid)} cannot be used: ${errorMessage(error)}`);
    }
  }
}

/** The header's own spelling if it names `typ`. It is a media type: case and `application/` are free (RFC 7515 §4.1.9). */
function spellTyp(header: unknown, typ: string): string {
  const given = isObject(header) ? header.typ : undefined;
  return typeof given === "string" && [typ, `application/${typ}`].includes(given.toLowerCase()) ? given : typ;
}

/** A trust bundle cannot add to the algorithms. */
function checkAlgorithm(alg: unknown): Refusal | undefined {
  if (CURVES.has(alg)) return undefined;
  return refuse("ALG_NOT_ALLOWED", `${show(alg)} is not accepted; use ES256 or Ed25519`);
}
