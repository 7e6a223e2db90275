import { errorMessage } from "@crossfoot/core";
import { LARGEST_INPUT, readJson } from "../wire/content.js";
import { malformed, type Refusal } from "../wire/refusal.js";
import { checkRequestShape } from "./gates/request.js";

/** A copy of what was given, so that the request that is judged cannot change while its evidence is awaited. */
export function takeRequest(given: unknown): { request: unknown; refusal: Refusal | undefined } {
  const read = copyRequest(given);
  if (read.ok) return { request: read.value, refusal: checkRequestShape(read.value) };
  return { request: null, refusal: { ...read, message: `the request cannot be read: ${read.message}` } };
}

function copyRequest(given: unknown): ReturnType<typeof readJson> {
  try {
    const written = typeof given === "string" || given instanceof Uint8Array;
    const value = written ? undefined : copyPlainJson(given);
    if (value !== undefined) return { ok: true, value };
    const content = written ? given : (JSON.stringify(given) as string | undefined);
    if (content === undefined) throw new Error("it is not sound JSON");
    if (content.length > LARGEST_INPUT) throw new Error("it is larger than 1 MiB");
    return readJson(content);
  } catch (error) {
    return malformed({ pointer: "", message: errorMessage(error) });
  }
}

/** In characters and values. So small a value is within every limit on size and depth. */
const SMALL = 8192;
const SHALLOW = 16;

/** Several times faster than a trip through JSON text. Undefined for all but small, plain JSON data. */
export function copyPlainJson(value: unknown): unknown {
  return copyWithin(value, SHALLOW, { left: SMALL });
}

function copyWithin(value: unknown, depth: number, room: { left: number }): unknown {
  room.left -= typeof value === "string" ? value.length + 1 : 1;
  if (room.left < 0 || depth < 0) return undefined;
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (typeof value !== "object") return Number.isFinite(value) ? value : undefined;
  if (Array.isArray(value)) {
    const items = [...(value as unknown[])].map((item) => copyWithin(item, depth - 1, room));
    return items.includes(undefined) ? undefined : items;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    room.left -= key.length;
    const member = copyWithin(copy[key], depth - 1, room);
    if (member === undefined) return undefined;
    if (typeof member === "object") copy[key] = member;
  }
  return copy;
}
