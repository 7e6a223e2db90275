import type { JsonObject } from "@crossfoot/core";
import { digestOfBytes, type Digest } from "../../check/canonical/digest.js";
import { Demands, type BindingFailure } from "./failure.js";
import { strictObject, type Bytes } from "./strict-json.js";

/** Cites a file by the digest of its exact bytes. */
export interface ByteReference {
  uri: string;
  media_type: "application/json";
  digest: Digest;
}

/**
 * The reference that a receipt's `request_binding` gives for a file.
 *
 * @example
 * byteReference("{}").uri; // "urn:sha256:44136fa3…"
 */
export function byteReference(bytes: Bytes): ByteReference {
  return referenceTo(digestOfBytes(bytes).value);
}

function referenceTo(value: string): ByteReference {
  return { uri: `urn:sha256:${value}`, media_type: "application/json", digest: { alg: "sha-256", value } };
}

export function requireReference(demands: Demands, pointer: string, reference: unknown): ByteReference {
  const { value } = demands.object(`${pointer}/digest`, demands.object(pointer, reference).digest);
  const isHex = typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
  demands.that(isHex, "SCHEMA_INVALID", `${pointer}/digest/value`, value, "64 lowercase hex digits");
  demands.equal("SCHEMA_INVALID", pointer, reference, "that of a byte reference", referenceTo(value));
  return referenceTo(value);
}

/** The document that the receipt cites at `pointer`. No URI is fetched. */
export function resolve(
  { uri, digest }: ByteReference,
  pointer: string,
  artifacts: ReadonlyMap<string, Bytes>,
  source: BindingFailure["source"],
): JsonObject {
  const message = `no file with the digest ${digest.value} was supplied`;
  const bytes = artifacts.get(uri) ?? new Demands("receipt").fail("ARTIFACT_NOT_SUPPLIED", { pointer, message });
  const demands = new Demands(source);
  const actual = digestOfBytes(bytes).value;
  if (actual === digest.value) return strictObject(bytes, demands);
  return demands.fail("DIGEST_MISMATCH", { pointer: "", message: `its digest is ${actual}, not ${digest.value}` });
}
