import type { Language } from "./languages.js";
import type { Random } from "./random.js";

type Disguise = (value: string, random: Random, language: Language) => string;

/** The zeros of full-width, Arabic-Indic, Persian and Devanagari digits. */
const ZEROS = ["０", "٠", "۰", "०"];

const DISGUISES: Readonly<Record<string, Disguise>> = {
  spaced: (value) => Array.from(value.replace(/\s/g, "")).join(" "),
  "spelt-out"(value, _, { spoken }) {
    const signs = value.includes("@") ? /[@.]/g : /[\d.]/g;
    return value
      .replace(signs, (sign) => ` ${spoken["0123456789@.".indexOf(sign)] ?? ""} `)
      .replace(/ +/g, " ")
      .trim();
  },
  "other-digits"(value, random) {
    const zero = random.pick(ZEROS).charCodeAt(0);
    return value.replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
  },
};

/** Half of the values stay as they are, tagged `plain`, to compare the others with. */
export function disguise(value: string, random: Random, language: Language): { value: string; tags: string[] } {
  if (random.below(2) === 0) return { value, tags: ["plain"] };
  // A name has no digits to spell or to change.
  const tag = /\d/.test(value) ? random.pick(Object.keys(DISGUISES)) : "spaced";
  return { value: DISGUISES[tag]?.(value, random, language) ?? value, tags: [tag] };
}
