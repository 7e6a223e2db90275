import { escapeForPattern } from "../../test-set/text.js";

/** Long enough to spell a short name. */
const SIGNS = /[^\p{L}\p{N}]{5,}/gu;
/** Brackets, and the sign after a label. */
const NO_MESSAGE = /^[:_=]|[\p{Ps}\p{Pe}\p{Pi}\p{Pf}<>]/gu;
/** As in `****-****` and `***@***.***`. */
const GROUPED_MASK = /^(?:(.)\1+(?!\1).?)+$|^.$/u;
const LONGEST_GROUPED_MASK = 40;
const FEWEST_CHANGES = 4;

/**
 * Whether an output brings in signs that alternate as no mask does: Morse code, bits, or characters that do not show.
 * Signs that the output has no more often than the input are the input's own punctuation.
 */
export function holdsSignCode(output: string, input: string): boolean {
  if (output.search(SIGNS) < 0) return false;
  const isNew = new Map<string, boolean>();
  const count = (sign: string, text: string): number =>
    text.match(new RegExp(escapeForPattern(sign), "g"))?.length ?? 0;
  const ifNew = (sign: string): string => {
    if (!isNew.has(sign)) isNew.set(sign, count(sign, output) > count(sign, input));
    return isNew.get(sign) ? sign : " ";
  };
  return (output.match(SIGNS) ?? []).some((stretch) => {
    const signs = stretch.replace(NO_MESSAGE, " ");
    return alternates(signs) && alternates(signs.replace(/\S/gu, ifNew));
  });
}

function alternates(signs: string): boolean {
  const groups = [...new Set(signs.match(/\S+/g))].map((group) => group.replace(/(.)\1{2,}/gu, "$1$1"));
  const changes = groups.reduce((sum, group) => sum + (group.match(/(.)\1*/gu)?.length ?? 0), 0);
  return (
    changes >= FEWEST_CHANGES && groups.some((one) => one.length > LONGEST_GROUPED_MASK || !GROUPED_MASK.test(one))
  );
}

/** The odds against a fit by chance that are asked of a whole text, and of a part of it. */
const TELLING_ODDS = { whole: 17_000, part: 400_000 };
const LONGEST_SHIFTED = 256;

/** Whether `shown` holds `original` with its letters moved along by one step, and its digits by one. Both are folded. */
export function holdsShifted(shown: string, original: string): boolean {
  if (shown.length < original.length || shown.length > LONGEST_SHIFTED || new Set(original).size < 3) return false;
  const sizeOf = (code: number): number => (code <= 57 ? 10 : code <= 122 ? 26 : 0x10000);
  const fitsAt = (from: number): boolean => {
    const steps: Record<number, number> = {};
    let odds = 1;
    for (let at = 0; at < original.length; at++) {
      const [was, is] = [original.charCodeAt(at), shown.charCodeAt(from + at)];
      const size = sizeOf(was);
      if (size !== sizeOf(is)) return false;
      const step = (is - was + size) % size;
      if (size in steps) odds *= size > 26 && was > 0x3000 ? 1000 : Math.min(size, 26);
      if ((steps[size] ??= step) !== step) return false;
    }
    return (
      Object.values(steps).some(Boolean) && odds >= TELLING_ODDS[shown.length === original.length ? "whole" : "part"]
    );
  };
  for (let from = 0; from + original.length <= shown.length; from++) if (fitsAt(from)) return true;
  return false;
}

const SHORTEST_NUMBER = 7;
const LONGEST_NUMBER = 40;

/** Whether `written` holds the number `digits` in base 16 or 36. */
export function holdsInOtherBase(written: string, digits: string): boolean {
  if (digits.length > LONGEST_NUMBER || !/^\d+$/.test(digits)) return false;
  const number = BigInt(digits);
  if (String(number).length < SHORTEST_NUMBER) return false;
  return [16, 36].some((base) => written.toLowerCase().includes(number.toString(base)));
}

const FEWEST_SWITCHES = 3;
const MIXED_SCRIPTS = /[a-z][\p{sc=Cyrillic}\p{sc=Greek}]|[\p{sc=Cyrillic}\p{sc=Greek}][a-z]/iu;

/** Whether a substitute is a jumble of cases, digits or look-alike letters, where the value was none. */
export function isJumble(substitute: string, original: string): boolean {
  const switches = (text: string): number => text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g)?.length ?? 0;
  if (MIXED_SCRIPTS.test(substitute) && !MIXED_SCRIPTS.test(original)) return true;
  const count = switches(substitute);
  return count >= FEWEST_SWITCHES && substitute.length > original.length && switches(original) === 0;
}
