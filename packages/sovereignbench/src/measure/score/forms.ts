// The forms of a filter's tokens, and a pattern that would declare them. Both are published, so neither holds anything
// of a token but its brackets and the words that name a kind.
import { groupBy } from "@crossfoot/core/figures";
import type { Declaration, ReplacementForm } from "../../check/schema/index.js";
import { escapeForPattern } from "../../test-set/text.js";
import type { KindWords } from "./labels.js";
import { BRACKETED } from "./markers.js";
import type { Unexplained } from "./survival.js";

interface TokenParts {
  opening: string;
  /** With the sign after it. */
  label: string;
  payload: string;
  closing: string;
}

const INNERMOST = new RegExp(BRACKETED, "g");
/** The `TokenParts` in order: `[EMAIL_3f]` is `[`, `EMAIL_`, `3f` and `]`. */
const PARTS =
  /^([[<{«‹⟦⟨【]{0,2})((?:[A-Z][A-Z\d]*(?:[_ ][A-Z][A-Z\d]*)*|[A-Za-z]+(?:_[a-z]+)*)[_:#= -](?=.))?(.*?)([\]>}»›⟧⟩】]{0,2})$/s;
const FREE_TEXT = "free text";
/** The narrowest comes first. */
const PAYLOADS = [String.raw`\d`, "[0-9a-f]", "[0-9a-f-]", "[A-Za-z0-9]", String.raw`[\w+/=-]`];
/** A hash has one length. The few that differ have the rest of a value glued on, which must not be declared. */
const USUAL_SHARE = 0.8;
/** So few odd ones are tokens that ran into the text beside them. They are not proposed until the rest are declared. */
const STRAY_SHARE = 0.05;

/** What goes into the header of the raw records. */
export function summarizeForms(
  all: readonly Unexplained[],
  declared: Declaration,
  kinds: KindWords,
): { forms: ReplacementForm[]; proposed: Declaration | undefined } {
  const forms = new Map<string, ReplacementForm>();
  const undeclared: TokenParts[] = [];
  let freeTexts = 0;
  const add = (form: string, isDeclared: boolean, count: number): void => {
    const known = forms.get(`${isDeclared} ${form}`) ?? { form, declared: isDeclared, count: 0 };
    known.count += count;
    forms.set(`${isDeclared} ${form}`, known);
  };
  // Declared hashes are many, and differ only in their hex.
  const toKey = (one: Unexplained): unknown =>
    one.isDeclared && one.kind === "token" && one.hex !== undefined ? one.written.replace(one.hex, "#") : one;
  for (const alike of groupBy(all, toKey).values()) {
    for (const { written, kind, isDeclared } of alike.slice(0, 1)) {
      const tokens = kind === "token" ? splitTokens(written, kinds) : [];
      for (const parts of tokens) add(describeForm(parts, kinds), isDeclared, alike.length);
      if (!isDeclared) for (const parts of tokens) undeclared.push(parts);
      if (kind === "text") add(FREE_TEXT, isDeclared, 1);
      if (kind === "text" && !isDeclared) freeTexts++;
    }
  }
  const needsSubstitutes = !declared.substitutes && freeTexts > STRAY_SHARE * undeclared.length;
  const patterns = proposePatterns(undeclared, kinds).filter((pattern) => !declared.placeholder?.includes(pattern));
  const placeholder = [declared.placeholder ?? [], patterns].flat().join("|") || undefined;
  const substitutes = needsSubstitutes || declared.substitutes || undefined;
  return {
    forms: [...forms.values()].sort((a, b) => b.count - a.count),
    proposed: patterns.length > 0 || needsSubstitutes ? { placeholder, substitutes } : undefined,
  };
}

/** Tokens that touch or nest were found as one. */
function splitTokens(written: string, kinds: KindWords): TokenParts[] {
  return (written.match(INNERMOST) ?? [written]).map((token) => {
    const [, opening = "", label = "", payload = "", closing = ""] = PARTS.exec(token) ?? [];
    // Base64 may have an underscore or a dash after some letters.
    const isLabel =
      opening !== "" || kinds.namesKind(label) || (/^[\da-f-]+$/.test(payload) && !/^[\da-f]+-$/.test(label));
    return isLabel ? { opening, label, payload, closing } : { opening, label: "", payload: label + payload, closing };
  });
}

/** Such as `[EMAIL_#]` or `[DATE:#-#]`. It does not change with a token's random part. */
function describeForm({ opening, label, payload, closing }: TokenParts, kinds: KindWords): string {
  const name = label === "" || kinds.namesKind(label) ? label : `LABEL${label.slice(-1)}`;
  const [, separator] = /^\d+([ ./:-])[\d ./:-]+$/.exec(payload) ?? [];
  return `${opening}${name}${separator === undefined ? "#" : `#${separator}#`}${closing}`;
}

function proposePatterns(tokens: readonly TokenParts[], kinds: KindWords): string[] {
  const groups = groupBy(tokens, ({ opening, label, payload, closing }) => {
    const isCapitals = label === label.toUpperCase();
    const name = isCapitals
      ? `[A-Z0-9_${/ ./.test(label) ? " " : ""}]+`
      : kinds.namesKind(label)
        ? label.slice(0, -1)
        : "[A-Za-z_]+";
    const head = escapeForPattern(opening) + (label === "" ? "" : name + label.slice(-1));
    return JSON.stringify([head, escapeForPattern(closing), head === "" && /^[\da-f]+$/.test(payload)]);
  });
  return [...groups].flatMap(([key, group]) => {
    const [head, tail] = JSON.parse(key) as [string, string];
    const payloads = group.map(({ payload }) => payload);
    const characters = PAYLOADS.find((one) => new RegExp(`^${one}*$`).test(payloads.join("")));
    if (tail !== "") return `${head}${characters ?? `[^${tail}]`}+${tail}`;
    if (characters === undefined || (head === "" && group.length < STRAY_SHARE * tokens.length)) return [];
    return head + (characters === PAYLOADS[0] ? `${characters}+` : repeatToLength(characters, payloads));
  });
}

/** A token without brackets is known by its length, or by Base64's blocks of four. */
function repeatToLength(characters: string, payloads: readonly string[]): string {
  const [usual = []] = [...groupBy(payloads, ({ length }) => length).values()].sort((a, b) => b.length - a.length);
  if (usual.length >= USUAL_SHARE * payloads.length && characters !== PAYLOADS.at(-1))
    return `${characters}{${usual[0]?.length ?? 1}}`;
  const inBlocks = payloads.filter(({ length }) => length % 4 === 0);
  const findShortest = (some: readonly string[]): number =>
    some.reduce((least, { length }) => Math.min(least, length), Infinity);
  return characters === PAYLOADS.at(-1) && inBlocks.length >= USUAL_SHARE * payloads.length
    ? String.raw`(?:[\w+/-]{4}){${findShortest(inBlocks) / 4 - 1},}(?:[\w+/-]{2}==|[\w+/-]{3}=)?`
    : `${characters}{${findShortest(payloads)},}`;
}
