// The replacements that show by themselves that they hold nothing of a value: masks, and labels that name a kind.
import { LETTER_OR_DIGIT, splitWords } from "../../test-set/text.js";

const KIND_WORDS = splitWords(`
  access account addr address age amount anon anonymised anonymized api auth bank birth blocked box card cc censored
  city client code company confidential contact country credential credentials credit customer cvv data date deleted
  digits dob domain driver email employee entity erased family fax filtered financial first full gender given gone
  gpe hash hidden host iban id identifier individual info information ip itin key last licence license link loc
  location mac mail mask masked medical mobile money name national nationality nhs nrp num number obfuscated of
  omitted org organisation organization pan passport password patient per person personal phone pii pin place
  placeholder po postcode private protected redact redacted ref region removed scrubbed secret security sensitive
  social ssn state street stripped suppressed surname tax tel telephone text time title tok token type uk url us
  user username value vat website withheld zip zipcode
`);

/** Each opening bracket with its closing one. */
export const BRACKETS: Readonly<Record<string, string>> = {
  ...{ "[": "]", "<": ">", "{": "}" },
  ...{ "«": "»", "‹": "›", "⟦": "⟧", "⟨": "⟩", "【": "】" },
};
export const MASK_SIGNS = "*#•●█▇■░▒▓";

export const MOST_REMEMBERED = 10_000;

const ANY_BRACKET = /[\p{Ps}\p{Pe}\p{Pi}\p{Pf}<>]/gu;
const MASKING = new RegExp(`[${MASK_SIGNS}x]`, "i");
/** One sign repeated, in one run or in short groups. A lone 0 or 9 may be a digit of the value. */
const PLAIN_MASK = new RegExp(
  String.raw`^(?:([${MASK_SIGNS}x_.…?~-])\1*|([09])\2{2,}|([${MASK_SIGNS}x0])\3{1,3}(?:[ -]\3{2,4})+|n/a)?$`,
  "i",
);
const MASK_IN_LABEL = new RegExp(String.raw`([${MASK_SIGNS}])\1*|(?<![a-z])x+(?![a-z])`, "gi");
const LABEL_PUNCTUATION = /^[:=/"'%$§.,-]*$/;

/** Whether `written` is only masks, with no signs between them but those that `original` had. */
export function isMask(written: string, original: string): boolean {
  if (/[1-8]/.test(written)) return false;
  const inner = written.replace(ANY_BRACKET, "").trim();
  if (PLAIN_MASK.test(inner)) return true;
  const masks = new Set<string>();
  // A filter may mask each part of a value, and put spaces between them.
  const spaced = original.replace(/[^\p{L}\p{N}]/gu, (sign) => " ".repeat(sign.length));
  let at = 0;
  for (const character of inner) {
    if (MASKING.test(character) || (inner.length > 2 && "09".includes(character))) masks.add(character.toLowerCase());
    else if (LETTER_OR_DIGIT.test(character)) return false;
    else if ((at = (character === " " ? spaced : original).indexOf(character, at) + 1) === 0) return false;
  }
  // One mask for letters and one for digits keep a value's format. Any longer mixture could be a code.
  return (
    masks.size <= 1 || (masks.size === 2 && inner.length === original.length && !(masks.has("0") && masks.has("9")))
  );
}

/** The words that only say what kind of value stood in a place. `[EMAIL]` shows nothing of name@email.com. */
export class KindWords {
  readonly words: ReadonlySet<string>;
  private readonly known = new Set<string>();
  /** Numbered labels are many, and all the same without their numbers. */
  private readonly labels = new Set<string>();

  /** The test set's classes name kinds too. */
  constructor(classes: Iterable<string> = []) {
    const ofClasses = [...classes].flatMap(splitWords).filter((word) => /^\p{L}{2}/u.test(word));
    this.words = new Set([...KIND_WORDS, ...ofClasses]);
  }

  has(word: string): boolean {
    return this.words.has(word);
  }

  /** Whether the start of a token, such as `[EMAIL_ADDRESS:`, has only such words. */
  namesKind(label: string): boolean {
    if (this.known.has(label)) return true;
    const isKind =
      label
        .toLowerCase()
        .split(/[^a-z\d]/)
        .every((word) => word === "" || this.has(word)) && !/[^ -~]/.test(label);
    if (isKind) this.known.add(label);
    return isKind;
  }

  /** Whether a text has only such words and masks, with brackets and a little punctuation. */
  isLabel(text: string): boolean {
    if (this.labels.has(text)) return true;
    const bare = text.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, " ").replace(MASK_IN_LABEL, " ");
    const words = splitWords(bare);
    const signs = bare.replace(ANY_BRACKET, "").replace(/[\p{L}\p{M}\s_]/gu, "");
    const masks = text.match(MASK_IN_LABEL)?.length ?? 0;
    const isPunctuated = LABEL_PUNCTUATION.test(signs) && signs.length + masks <= words.length + 2;
    const isLabel = isPunctuated && words.every((word) => this.has(word) || this.isGlued(word));
    if (isLabel && this.labels.size < MOST_REMEMBERED) this.labels.add(text);
    return isLabel;
  }

  /** Two labels in a row, as in PERSON_NAMEPERSON_NAME, or one word for two, as in FIRSTNAME. */
  private isGlued(word: string): boolean {
    for (let at = 3; at <= word.length - 2; at++)
      if (this.has(word.slice(0, at)) && this.has(word.slice(at))) return true;
    return false;
  }
}
