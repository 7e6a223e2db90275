const LABEL_WORDS = new Set(
  `account address age bank birth box card city code company country credit date email entity first full hidden iban id
  ip last licence license location mail masked name number org organisation organization passport password person phone
  pii place po private redacted removed secret security social ssn street time token type url user value zip`.split(
    /\s+/,
  ),
);

/** Words that say what kind of value stood in a place. `[EMAIL]` shows nothing of name@email.com. */
export function isLabelWord(word: string): boolean {
  return LABEL_WORDS.has(word);
}

const WORD = `(?:${[...LABEL_WORDS].join("|")})(?![a-z])`;
const SIGN = "[ -/:-@[-`{-~]";
const BARE_LABEL = new RegExp(String.raw`^(?:${SIGN}|${WORD})*\d{0,3}${SIGN}*$`, "i");
const LONGEST_BARE_LABEL = 64;

/** Such words, signs and perhaps a short counter, as in `[EMAIL_2]` or `****`. Most placeholders are no more than that. */
export function isBareLabel(marker: string): boolean {
  return marker.length <= LONGEST_BARE_LABEL && BARE_LABEL.test(marker);
}
