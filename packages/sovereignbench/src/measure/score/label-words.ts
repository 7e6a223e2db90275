const LABEL_WORDS = new Set(
  `access account address age api auth bank birth box card city code company country credit date email entity first full hidden iban id
  ip key last licence license location mail masked name number org organisation organization passport password person phone
  pii place po private redacted removed secret security social ssn street time token type url user value zip`.split(
    /\s+/,
  ),
);

/** Words that say what kind of value stood in a place. `[EMAIL]` shows nothing of name@email.com. */
export function isLabelWord(word: string): boolean {
  return LABEL_WORDS.has(word);
}

/** Fake addresses have one of these, and so have the addresses of many test sets. */
export const EXAMPLE_DOMAIN = /\bexample\.(?:com|net|org)\b/g;

const WORD = `(?:${[...LABEL_WORDS].join("|")})(?![a-z])`;
const SIGN = "[ -/:-@[-`{-~]";
const BARE_LABEL = new RegExp(String.raw`^(?:${SIGN}|${WORD})*(\d{0,5})${SIGN}*$`, "i");
const LONGEST_BARE_LABEL = 64;

/**
 * The counter of a placeholder that has only such words and signs besides, as `[EMAIL_2]` has. It is empty in `****`,
 * and `undefined` if there is more to the placeholder.
 */
export function counterOf(marker: string): string | undefined {
  return marker.length <= LONGEST_BARE_LABEL ? BARE_LABEL.exec(marker)?.[1] : undefined;
}

/** What looks like a counter may be a value of one or two characters in hex. */
export function isSizedAsHex(counter: string | undefined, value: string): boolean {
  return counter?.length === 2 * value.length;
}
