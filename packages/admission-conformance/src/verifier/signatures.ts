import { errorMessage, isObject, type JsonObject } from "@crossfoot/core";
import { show } from "@crossfoot/core/internal";
import type { CryptoKey } from "jose";
import { decode, encode } from "jose/base64url";
import { flattenedVerify } from "jose/jws/flattened/verify";
import { isBase64url } from "../gates/base64url.js";
import { headerRefusal, type SignatureClaim, verifyProof } from "../gates/jose.js";
import { malformed, refuse, type Refusal } from "../gates/refusal.js";
import { fieldRefusal } from "../gates/request.js";
import { lookUpTrust } from "../gates/trust.js";
import { dig } from "../gates/values.js";
import type { TrustBundle } from "../schema/index.js";
import { restrictionRefusal, type Times } from "./anchors.js";
import { bytesOf, isProofPackage, readJson } from "./content.js";
import { CURVES, importPublicKey } from "./keys.js";
import type { Evidence, PublicKeySource, TrustAnchor } from "./types.js";

const DETACHED = /^([\w-]{1,4096})\.\.([\w-]*)$/;
/** 64 bytes. Base64 leaves four bits of the last character unused, and they must be zero. */
const SIGNATURE = /^[\w-]{85}[AQgw]$/;
const MOST_HEADERS = 256;

/** A signature of one type cannot pass for one of another. */
export const EVIDENCE_TYP = "vate-evidence+jws";
export const RECEIPT_TYP = "vate-receipt+jws";
export const CALLER_TYP = "vate-caller-proof+jwt";

/** What a signature must vouch for. */
export interface Statement extends Times {
  typ: string;
  issuer: unknown;
  evidenceType: string;
}

export type Verified = { ok: true; anchor: TrustAnchor } | Refusal;

/** Verifies signatures against one trust bundle. Keys come from the bundle alone, never from a header. */
export class Signatures {
  private readonly keys = new Map<object, CryptoKey>();
  /** An issuer sends the same header every time. */
  private readonly headers = new Map<string, unknown>();

  constructor(
    private readonly bundle: TrustBundle,
    private readonly publicKey: PublicKeySource,
  ) {}

  /** A compact detached JWS over exact bytes. */
  async detached(proof: string, payload: Uint8Array, statement: Statement): Promise<Verified> {
    const [, header, signature = ""] = DETACHED.exec(proof.trim()) ?? [];
    if (header !== undefined)
      return this.compact({ protected: header, payload: encode(payload), signature }, statement);
    return malformed({ pointer: "", message: "its proof is no detached JWS, which has the form header..signature" });
  }

  async compact(jws: SignatureClaim["jws"], statement: Statement): Promise<Verified> {
    const header = this.headerOf(jws.protected);
    if (header === undefined) return malformed({ pointer: "", message: "its proof's header is not JSON in base64url" });
    const [alg, kid] = [dig(header, "alg"), dig(header, "kid")];
    const refusal = headerRefusal(header, expectedTyp(header, statement.typ)) ?? algorithmRefusal(alg);
    if (refusal) return refusal;
    const { issuer, evidenceType, signedAt: checkedAt } = statement;
    const trust = lookUpTrust(this.bundle, { issuer, evidenceType, checkedAt, alg, kid });
    return trust.ok ? this.verify({ alg: String(alg), anchor: trust.anchor, jws }, statement) : trust;
  }

  /** Evidence whose parsed content is `payload`, with either form of proof. */
  async evidence(
    { content, proof }: Evidence & { proof: string },
    payload: unknown,
    statement: Statement,
  ): Promise<Verified> {
    if (!isProofPackage(proof)) return this.detached(proof, bytesOf(content), statement);
    const read = readJson(proof);
    return read.ok
      ? this.packaged(read.value as JsonObject, payload, statement)
      : { ...read, message: `its proof: ${read.message}` };
  }

  /** A VATE proof package over the canonical JSON of `payload`. */
  private async packaged(proof: JsonObject, payload: unknown, statement: Statement): Promise<Verified> {
    // The signer is looked up by what the package says, and that must be what the evidence is then taken for.
    const mismatch =
      fieldRefusal("SCHEMA_INVALID", "issuer", statement.issuer, "its proof's", proof.issuer) ??
      fieldRefusal("SCHEMA_INVALID", "type", statement.evidenceType, "its proof's", proof.evidence_type);
    if (mismatch) return mismatch;
    const typ = expectedTyp(proof.protected, statement.typ);
    const input = { proof, payload, trustBundle: this.bundle, checkedAt: statement.signedAt, typ };
    // The signature is the last stage, and is verified below, where its refusal can say why.
    const verdict = verifyProof(input, () => true);
    return verdict.ok ? (algorithmRefusal(verdict.claim.alg) ?? this.verify(verdict.claim, statement)) : verdict;
  }

  headerOf(encoded: string): unknown {
    if (!this.headers.has(encoded)) {
      if (this.headers.size >= MOST_HEADERS) this.headers.clear();
      const read = isBase64url(encoded) ? readJson(decode(encoded)) : undefined;
      this.headers.set(encoded, read?.ok ? read.value : undefined);
    }
    return this.headers.get(encoded);
  }

  private async verify(claim: Pick<SignatureClaim, "alg" | "anchor" | "jws">, times: Times): Promise<Verified> {
    const { alg, jws } = claim;
    const anchor = claim.anchor as TrustAnchor;
    const key = restrictionRefusal(anchor, times) ?? this.keys.get(anchor) ?? (await this.load(anchor, alg));
    if ("reason" in key) return key;
    const holds =
      SIGNATURE.test(jws.signature) &&
      (await flattenedVerify(jws, key, { algorithms: [alg] }).then(Boolean, () => false));
    return holds ? { ok: true, anchor } : invalid(`its signature does not verify with the key ${show(anchor.kid)}`);
  }

  private async load(anchor: TrustAnchor, alg: string): Promise<CryptoKey | Refusal> {
    let jwk: unknown;
    try {
      jwk = await this.publicKey(anchor);
    } catch (cause) {
      return { ...invalid(`the public key ${show(anchor.kid)} could not be read`), cause };
    }
    try {
      const key = await importPublicKey(jwk, alg);
      this.keys.set(anchor, key);
      return key;
    } catch (error) {
      return invalid(`the public key ${show(anchor.kid)} cannot be used: ${errorMessage(error)}`);
    }
  }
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
