import { errorMessage, type JsonObject, show } from "@crossfoot/core";
import type { CryptoKey } from "jose";
import { decode, encode } from "jose/base64url";
import { flattenedVerify } from "jose/jws/flattened/verify";
import { isBase64url } from "../gates/base64url.js";
import { headerRefusal, type SignatureClaim, verifyProof } from "../gates/jose.js";
import { malformed, refuse, type Refusal } from "../gates/refusal.js";
import { lookUpTrust } from "../gates/trust.js";
import { dig, isBlank } from "../gates/values.js";
import type { TrustBundle } from "../schema/index.js";
import { readJson } from "./content.js";
import { CURVES, importPublicKey } from "./keys.js";
import type { PublicKeySource, TrustAnchor } from "./types.js";

const DETACHED = /^([\w-]{1,4096})\.\.([\w-]*)$/;
/** 64 bytes. Base64 leaves four bits of the last character unused, and they must be zero. */
const SIGNATURE = /^[\w-]{85}[AQgw]$/;
const MOST_HEADERS = 256;

/** A signature of one type cannot pass for one of the other. */
export const EVIDENCE_TYP = "vate-evidence+jws";
export const RECEIPT_TYP = "vate-receipt+jws";

/** What a signature must vouch for. */
export interface Statement {
  typ: string;
  issuer: unknown;
  evidenceType: string;
  /** Anything but a timestamp is refused. */
  checkedAt: unknown;
}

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
  async detachedRefusal(proof: string, payload: Uint8Array, statement: Statement): Promise<Refusal | undefined> {
    const [, encoded, signature = ""] = DETACHED.exec(proof.trim()) ?? [];
    const header = encoded === undefined ? undefined : this.headerOf(encoded);
    if (encoded === undefined || header === undefined) {
      return malformed({ pointer: "", message: "its proof is no detached JWS, which has the form header..signature" });
    }
    const [alg, kid] = [dig(header, "alg"), dig(header, "kid")];
    const refusal = headerRefusal(header, statement.typ) ?? algorithmRefusal(alg);
    if (refusal) return refusal;
    const { issuer, evidenceType, checkedAt } = statement;
    const trust = lookUpTrust(this.bundle, { issuer, evidenceType, checkedAt, alg, kid });
    if (!trust.ok) return trust;
    const jws = { protected: encoded, payload: encode(payload), signature };
    return this.signatureRefusal({ alg: String(alg), kid: String(kid), anchor: trust.anchor, jws });
  }

  /** A VATE proof package over the canonical JSON of `payload`. */
  async packageRefusal(
    proof: JsonObject,
    payload: unknown,
    { typ, checkedAt }: Statement,
  ): Promise<Refusal | undefined> {
    let refusal: Refusal | undefined;
    const verdict = await verifyProof({ proof, payload, trustBundle: this.bundle, checkedAt, typ }, async (claim) => {
      refusal = algorithmRefusal(claim.alg) ?? (await this.signatureRefusal(claim));
      return refusal === undefined;
    });
    return verdict.ok ? undefined : (refusal ?? verdict);
  }

  private headerOf(encoded: string): unknown {
    if (!this.headers.has(encoded)) {
      if (this.headers.size >= MOST_HEADERS) this.headers.clear();
      const read = isBase64url(encoded) ? readJson(decode(encoded)) : undefined;
      this.headers.set(encoded, read?.ok ? read.value : undefined);
    }
    return this.headers.get(encoded);
  }

  private async signatureRefusal(
    claim: Pick<SignatureClaim, "alg" | "kid" | "anchor" | "jws">,
  ): Promise<Refusal | undefined> {
    const { alg, kid, anchor, jws } = claim;
    if (!isBlank(anchor.constraints)) {
      const message = `the trust bundle puts constraints on the key ${show(kid)}, and this verifier cannot enforce them`;
      return refuse("ISSUER_NOT_AUTHORIZED", { pointer: "", message });
    }
    const invalid = (message: string): Refusal => refuse("SIGNATURE_INVALID", { pointer: "", message });
    let key = this.keys.get(anchor);
    try {
      key ??= await importPublicKey(await this.publicKey(anchor as TrustAnchor), alg);
      this.keys.set(anchor, key);
    } catch (error) {
      return invalid(`the public key ${show(kid)} cannot be used: ${errorMessage(error)}`);
    }
    const holds =
      SIGNATURE.test(jws.signature) &&
      (await flattenedVerify(jws, key, { algorithms: [alg] }).then(Boolean, () => false));
    return holds ? undefined : invalid(`its signature does not verify with the key ${show(kid)}`);
  }
}

/** A trust bundle cannot add to the algorithms. */
function algorithmRefusal(alg: unknown): Refusal | undefined {
  if (CURVES.has(alg)) return undefined;
  return refuse("ALG_NOT_ALLOWED", { pointer: "", message: `${show(alg)} is not accepted; use ES256 or Ed25519` });
}
