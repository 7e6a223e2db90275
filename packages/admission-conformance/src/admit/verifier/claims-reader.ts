import { isObject, type JsonObject } from "@crossfoot/core";
import { malformed, type Refusal } from "../../wire/refusal.js";
import type { EvidenceClaims } from "../../check/schema/index.js";
import { readJson } from "../../wire/content.js";
import { evidenceClaimsKind, unreadClaim, unreliability } from "../../check/enforceable.js";

const MOST_REMEMBERED = 256;
const LARGEST_REMEMBERED = 8192;

/** What a piece of evidence says, whoever may have signed it. */
export interface Reading {
  ok: true;
  payload: JsonObject;
  /** Why those are no claims that can be enforced. */
  fault: Refusal | undefined;
}

/** `digest` is the SHA-256 of `content`. The result is shared, and must not be changed. */
export type ClaimsReader = (content: Uint8Array, digest: string) => Reading | Refusal;

/** An agent cites the same authority call after call, so the reader remembers what it has parsed. */
export function claimsReader(ignoredClaims: readonly string[] | undefined): ClaimsReader {
  const remembered = new Map<string, Reading>();
  return (content, digest) => {
    const known = remembered.get(digest);
    if (known) return known;
    const read = readJson(content);
    if (!read.ok) return read;
    const { value: payload } = read;
    if (!isObject(payload)) return malformed({ pointer: "", message: "it is not a JSON object" });
    const remark = unreliability(evidenceClaimsKind, payload) ?? unreadClaim(payload as EvidenceClaims, ignoredClaims);
    const fault = remark && malformed({ pointer: remark.pointer, message: remark.message });
    const reading: Reading = { ok: true, payload, fault };
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (content.length <= LARGEST_REMEMBERED) remembered.set(digest, reading);
    return reading;
  };
}
