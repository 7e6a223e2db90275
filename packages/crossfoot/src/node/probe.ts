import { checkAny, isObject, plainName } from "@crossfoot/core";
import { readPieces } from "@crossfoot/core/node";
import { recordsOf } from "@crossfoot/core/read";
import { kinds } from "../standards.js";

const BYTES_SEARCHED = 64 * 1024;

/** Whether a file that was met in a folder holds any record of ours. A broken one counts if its keys give it away. */
export async function holdsKnownRecords(path: string): Promise<boolean> {
  for (const piece of readPieces(path)) {
    let broken = false;
    for (const { value } of await recordsOf(piece)) {
      if (value === undefined) broken = true;
      else if (isKnown(value)) return true;
    }
    if (broken && namesSignatureKeys(new TextDecoder().decode(piece.bytes.subarray(0, BYTES_SEARCHED)))) return true;
  }
  return false;
}

function isKnown(value: unknown): boolean {
  const { kind: id } = checkAny(kinds, value);
  const kind = kinds.find((one) => one.id === id);
  return kind !== undefined && !(isObject(value) && kind.guess?.(value));
}

function namesSignatureKeys(text: string): boolean {
  const keys = new Set(Array.from(text.matchAll(/\b(\w{1,60})["'”’]?\s?:/g), ([, key = ""]) => plainName(key)));
  return kinds.some(({ signature }) => signature.filter((key) => keys.has(plainName(key))).length >= 2);
}
