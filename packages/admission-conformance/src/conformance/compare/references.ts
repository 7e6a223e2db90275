import { isObject, type JsonObject, type Remark } from "@crossfoot/core";
import { dig, isGiven, isText, mustBe, mustBeOneOf, mustBeText } from "../../check/values.js";
import type { SourceFile } from "../source-file.js";

/** Those of `fields` that are not non-empty strings. */
export function textFaults(holder: JsonObject, at: string, ...fields: string[]): Remark[] {
  return fields.filter((field) => !isText(holder[field])).map((field) => mustBeText(`${at}/${field}`, holder[field]));
}

/** Likewise for fields that may be left out. */
export function optionalTextFaults(holder: JsonObject, at: string, ...fields: string[]): Remark[] {
  return textFaults(holder, at, ...fields.filter((field) => field in holder));
}

export function descriptorFaults(digest: unknown, at: string): Remark[] {
  if (!isObject(digest)) return [mustBe(at, digest, 'an object: { "alg": "sha-256", "value": … }')];
  if (digest.alg !== "sha-256") return [mustBeOneOf(`${at}/alg`, digest.alg, ["sha-256"])];
  const { value } = digest;
  return typeof value === "string" && /^[0-9a-f]{64}$/.test(value)
    ? []
    : [mustBe(`${at}/value`, value, "64 lowercase hex digits")];
}

/** Faults in the shape of a `{ uri, media_type, digest }`. */
export function referenceFaults(
  reference: unknown,
  at: string,
  mediaType: "required" | "optional" = "required",
): Remark[] {
  if (!isObject(reference)) return [mustBe(at, reference, "an object with uri, media_type and digest")];
  const { media_type: type } = reference;
  const typed = mediaType === "required" || (isGiven(type) && typeof type !== "string");
  return [
    ...textFaults(reference, at, "uri", ...(typed ? ["media_type"] : [])),
    ...descriptorFaults(reference.digest, `${at}/digest`),
  ];
}

/** A well-formed reference must give the digest of the file's bytes. */
export function fileDigestFaults(reference: unknown, at: string, file: SourceFile | undefined): Remark[] {
  if (descriptorFaults(dig(reference, "digest"), at).length > 0) return [];
  const [pointer, actual] = [`${at}/digest/value`, dig(reference, "digest", "value")];
  if (!file?.object)
    return [{ pointer, message: `the corpus's own file cannot be used: ${file?.problem ?? "it has no path"}` }];
  const expected = file.rawDigest?.value ?? "";
  if (actual === expected) return [];
  const slip = actual === file.digest.value ? "the digest of its canonical JSON" : "another digest";
  return [
    { pointer, message: `the bytes of ${file.path} have the digest ${expected}; this is ${slip}`, expected, actual },
  ];
}
