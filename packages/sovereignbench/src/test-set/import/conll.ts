import { InputError, LIMITS, show } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { mapOffsets } from "../offsets.js";
import { BadRow, type Draft, type DraftSpan, type Row } from "./row.js";

interface Line {
  number: number;
  columns: string[];
}

const SENTENCES_LOOKED_AT = 20;
const MOST_TOKENS = 500_000;

/** Whether most of the first lines end in a tag, or have one after a number and a token. */
export function looksLikeConll(text: string): boolean {
  const sentences: Line[][] = [];
  forEachSentence([text.slice(0, 20_000)], text, (sentence) => sentences.push(sentence));
  const tags = sentences.slice(0, SENTENCES_LOOKED_AT).flatMap((sentence) => readSentence(sentence).tags);
  return tags.filter(isTag).length > tags.length / 2;
}

/** A token on each line, and an empty line after each sentence. A sentence is a row as Hugging Face would have it. */
export function readConll(texts: Iterable<string>, head: string, visit: (row: Row) => void): void {
  forEachSentence(texts, head, (sentence) => {
    const place: Row["place"] = (pointer) => ({
      line: sentence[Number(pointer.split("/")[2] ?? 0)]?.number,
      column: 1,
    });
    visit({ value: readSentence(sentence), place });
  });
}

function readSentence(sentence: readonly Line[]): { tokens: string[]; tags: (string | undefined)[] } {
  const [tokenAt, tagAt] = chooseColumns(sentence);
  return {
    tokens: sentence.map(({ columns }) => columns[tokenAt] ?? ""),
    tags: sentence.map(({ columns }) => (columns.length > 1 ? columns.at(tagAt) : undefined)),
  };
}

/** The token is first and the tag last. Where tokens are numbered, later columns hold nested labels or notes. */
function chooseColumns(sentence: readonly Line[]): [token: number, tag: number] {
  const isNumbered = sentence.every(({ columns }, index) => columns.length > 2 && columns[0] === String(index + 1));
  const hasTagsThird = isNumbered && sentence.every(({ columns }) => isTag(columns[2]));
  // A sentence of the one token "1" is not numbered.
  if (hasTagsThird && (sentence.length > 1 || !/^(CD|NUM|-X-)$/.test(sentence[0]?.columns[1] ?? ""))) return [1, 2];
  return isNumbered && sentence.length > 1 ? [1, -1] : [0, -1];
}

/** `head` is the start of the text, which shows how it is laid out. */
function forEachSentence(texts: Iterable<string>, head: string, visit: (sentence: Line[]) => void): void {
  const words = head.slice(0, 20_000).match(/\S+/g) ?? [];
  const isPiped =
    words.filter((word) => word.includes("|") && isTag(splitPiped(word).at(-1))).length > words.length / 2;
  // As in spaCy's .iob files: Ann|NNP|B-PER wrote|VBD|O
  const hasSentenceLines = isPiped && /\|\S+[ \t]+\S+\|/.test(head);
  let [sentence, number]: [Line[], number] = [[], 0];
  forEachLine(texts, (raw) => {
    number++;
    const columns = splitColumns(raw);
    if (columns.length === 0 || columns[0]?.startsWith("-DOCSTART-")) {
      if (sentence.length > 0) visit(sentence);
      sentence = [];
    } else if (hasSentenceLines) visit(columns.map((word) => ({ number, columns: splitPiped(word) })));
    else if (sentence.length > 0 || !isComment(raw, columns))
      sentence.push({ number, columns: isPiped ? splitPiped(raw.trim()) : columns });
    if (sentence.length > MOST_TOKENS) {
      const message = `the sentence that ends at line ${number} has more than ${formatInteger(MOST_TOKENS)} tokens, the limit`;
      throw new InputError(message, { reason: "too-large", hint: "Put an empty line after each sentence." });
    }
  });
}

/** The token may itself be a bar. */
function splitPiped(word: string): string[] {
  const [rest = "", ...columns] = word.slice(1).split("|");
  return [word.charAt(0) + rest, ...columns];
}

/** Ends with an empty line. */
function forEachLine(texts: Iterable<string>, visit: (line: string) => void): void {
  let held = "";
  for (const text of texts) {
    // A carriage return at the end may be half of a line end.
    held = (held + text).replace(/\r\n|\r(?!$)/g, "\n");
    let start = 0;
    for (let end = held.indexOf("\n"); end >= 0; end = held.indexOf("\n", (start = end + 1)))
      visit(held.slice(start, end));
    held = held.slice(start);
    const limit = LIMITS.recordSize;
    if (held.length > limit)
      throw new InputError(`a line is longer than ${limit / 2 ** 20} MiB, the limit`, { reason: "too-large" });
  }
  visit(held.replace(/\r$/, ""));
  visit("");
}

/** Matches up to the tag, on the usual line that has a token and a tag and no padding. */
const TOKEN_BEFORE_TAG = /\S+[ \t](?=\S+$)/y;

/** Only ASCII spaces divide columns: a no-break space can be a token. */
function splitColumns(line: string): string[] {
  TOKEN_BEFORE_TAG.lastIndex = 0;
  if (TOKEN_BEFORE_TAG.test(line))
    return [line.slice(0, TOKEN_BEFORE_TAG.lastIndex - 1), line.slice(TOKEN_BEFORE_TAG.lastIndex)];
  const columns = line.split(/[^\t ]\t+[^\t]/.test(line) ? "\t" : " ");
  return columns.map((column) => column.trim() || column.replace(/[\t ]/g, "")).filter((column) => column !== "");
}

/** `#` can also be a token, or start a hashtag. */
function isComment(raw: string, columns: readonly string[]): boolean {
  return /^# ?[\w.]+ = /.test(raw) || (raw.startsWith("#") && columns[0] === "#" && !isTag(columns.at(-1)));
}

const TAG = /^(?:O|([BIESLUM])[-_](.+))$/;

export function isTag(word: string | undefined): boolean {
  return word !== undefined && TAG.test(word);
}

/** Reads IOB1, IOB2, BIOES and BILOU alike: an I- that continues nothing starts a label. */
export function joinTaggedTokens(
  tokens: readonly string[],
  tags: readonly unknown[],
  toPointer: (index: number) => string,
  /** The text that the tokens come from, in order. Without it they are joined by spaces. */
  text = tokens.join(" "),
): Draft {
  const spans: DraftSpan[] = [];
  let open: DraftSpan | undefined;
  let at = 0;
  const { toCodePoints } = mapOffsets(text);
  tokens.forEach((token, index) => {
    const tag = tags[index];
    const match = tag === "O" ? undefined : typeof tag === "string" ? TAG.exec(tag) : null;
    if (match === null) {
      const advice = typeof tag === "number" ? "; give the names of the numbers, from 0, with --tag-names" : "";
      const found = tag === undefined ? "this token has no tag" : `${show(tag)} is not a tag`;
      throw new BadRow(toPointer(index), `${found}, such as O, B-PERSON or I-PERSON${advice}`);
    }
    const found = text.indexOf(token, at);
    if (found < 0) throw new BadRow(toPointer(index), `the text does not hold the token ${show(token)} there`);
    at = found + token.length;
    if (!match) {
      open = undefined;
      return;
    }
    const [, position = "", name = ""] = match;
    if (open?.class === name && "IMEL".includes(position)) open.end = toCodePoints(at);
    else
      spans.push(
        (open = { class: name, start: toCodePoints(found), end: toCodePoints(at), pointer: toPointer(index) }),
      );
    if ("ESLU".includes(position)) open = undefined;
  });
  return { text, spans };
}
