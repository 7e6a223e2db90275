import { isObject } from "../check/json.js";
import type { CheckResult, Kind } from "../check/kind.js";
import { checkAny } from "../check/recognise.js";
import { toPlainName } from "../check/suggest.js";
import { decodeLoosely } from "./encoding.js";
import type { Piece } from "./pieces.js";
import { parsePiece } from "./records.js";

const BYTES_SEARCHED = 64 * 1024;
/** After so many records of something else, a part of the file is read only if it names a key of some kind. */
const MOST_STUDIED = 1000;

/** Whether a file that was met in a folder holds any record of these kinds. A broken one counts if its keys give it away. */
export async function holdsKnownRecords(pieces: Iterable<Piece>, kinds: readonly Kind[]): Promise<boolean> {
  let strangers = 0;
  let kindKeys: RegExp | undefined;
  for (const piece of pieces) {
    if (strangers > MOST_STUDIED && !(kindKeys ??= matchKindKeys(kinds)).test(decodeLoosely(piece.bytes))) continue;
    let broken = false;
    for (const { value } of await parsePiece(piece)) {
      strangers++;
      if (value === undefined) broken = true;
      else if (isKnownRecord(checkAny(kinds, value), kinds)) return true;
    }
    if (broken && hasSignatureKeys(decodeLoosely(piece.bytes.subarray(0, BYTES_SEARCHED)), kinds)) return true;
  }
  return false;
}

function matchKindKeys(kinds: readonly Kind[]): RegExp {
  const keys = kinds.flatMap(({ signature, schema }) => [...signature, ...(schema.required ?? [])]);
  return new RegExp(`"(?:${keys.map((key) => key.replace(/\W/g, "\\$&")).join("|")})"`);
}

/** Whether a check found the record to be of one of these kinds, and not only at a guess. */
export function isKnownRecord({ kind: id, value }: CheckResult, kinds: readonly Kind[]): boolean {
  const kind = kinds.find((one) => one.id === id);
  return kind !== undefined && !(isObject(value) && kind.guess?.(value));
}

function hasSignatureKeys(text: string, kinds: readonly Kind[]): boolean {
  const keys = new Set(
    Array.from(text.matchAll(/\b(\w{1,60})["'\u201d\u2019]?\s?:/g), ([, key = ""]) => toPlainName(key)),
  );
  return kinds.some(({ signature }) => signature.filter((key) => keys.has(toPlainName(key))).length >= 2);
}
