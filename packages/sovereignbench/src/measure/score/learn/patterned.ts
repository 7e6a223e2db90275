import { Tally } from "./tally.js";

/** A counter varies in fewer places. */
const FEWEST_PLACES = 8;
/** Two hashes agree in one place of 16 in hex, and one of 10 in decimal. */
const TELLING_SHARE = 0.25;
const FEWEST_AGREEMENTS = 10;
const FEWEST_ALIKE = 3;
const MOST_COMPARED = 40;
/** Its version, and the time that some versions start with, are alike in all. */
export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Whether distinct tokens of one length resemble each other, as values do and as their hashes do not. */
export function arePatterned(all: readonly string[]): boolean {
  const stride = Math.ceil(all.length / MOST_COMPARED);
  const tokens = all.filter((token, at) => at % stride === 0 && !UUID.test(token));
  const [first = ""] = tokens;
  // Short values end in the same padding, even under a stream cipher.
  const endings = new Tally();
  for (const token of tokens) if (/[\da-z]{12}$/i.test(token)) endings.add(token.slice(-FEWEST_PLACES));
  if (endings.seen(Math.max(FEWEST_ALIKE, tokens.length / 2)).length > 0) return true;
  const columns = Array.from({ length: first.length }, (_, at) => tokens.map((token) => token.charAt(at))).filter(
    (column) => /[\p{L}\p{N}]/u.test(column.join("")),
  );
  // A prefix or a short suffix that all share says nothing of any value.
  const varies = (column: readonly string[]): boolean => new Set(column).size > 1;
  const body = columns.slice(columns.findIndex(varies), columns.findLastIndex(varies) + 1);
  if (body.length < FEWEST_PLACES) return false;
  let agreements = 0;
  for (const column of body)
    for (const [at, one] of column.entries()) agreements += column.slice(0, at).filter((other) => other === one).length;
  const pairs = (body.length * tokens.length * (tokens.length - 1)) / 2;
  return agreements >= Math.max(FEWEST_AGREEMENTS, TELLING_SHARE * pairs);
}

/** Padding up to a fixed length, which no hash has. */
export function isPadded(token: string): boolean {
  return /[^\W0].{5}(\w{1,4}?)\1{7}/.test(token);
}
