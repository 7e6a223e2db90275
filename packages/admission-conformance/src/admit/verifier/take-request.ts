import { errorMessage } from "@crossfoot/core";
import { malformed, type Refusal } from "../../wire/refusal.js";
import { shapeRefusal } from "../gates/request.js";
import { LARGEST_INPUT, readJson } from "../../wire/content.js";
import { plainCopy } from "./plain-copy.js";

/** A copy of what was given, so that the request that is judged cannot change while its evidence is awaited. */
export function takeRequest(given: unknown): { request: unknown; refusal: Refusal | undefined } {
  const read = copyOf(given);
  if (read.ok) return { request: read.value, refusal: shapeRefusal(read.value) };
  return { request: null, refusal: { ...read, message: `the request cannot be read: ${read.message}` } };
}

function copyOf(given: unknown): ReturnType<typeof readJson> {
  try {
    const written = typeof given === "string" || given instanceof Uint8Array;
    const value = written ? undefined : plainCopy(given);
    if (value !== undefined) return { ok: true, value };
    const content = written ? given : (JSON.stringify(given) as string | undefined);
    if (content === undefined) throw new Error("it is not sound JSON");
    if (content.length > LARGEST_INPUT) throw new Error("it is larger than 1 MiB");
    return readJson(content);
  } catch (error) {
    return malformed({ pointer: "", message: errorMessage(error) });
  }
}
