import { InputError, LIMITS, listOf, show } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { mapOffsets } from "../search.js";
import type { ClassMap } from "./requests.js";
import { BadRow, type Draft, type DraftSpan, type Row } from "./row.js";

interface Line {
  number: number;
  columns: string[];
}

const SENTENCES_LOOKED_AT = 20;
const MOST_TOKENS = 500_000;

/** Whether most of the first lines end in a tag, or have one after a number and a token. */
export function looksLikeConll(text: string): boolean {
  let [count, lines, tagged] = [0, 0, 0];
  for (const sentence of splitSentences([text.slice(0, 20_000)], text)) {
    const [, tagAt] = chooseColumns(sentence);
    lines += sentence.length;
    tagged += sentence.filter(({ columns }) => columns.length > 1 && isTag(columns.at(tagAt))).length;
    if (++count === SENTENCES_LOOKED_AT) break;
  }
  return tagged > lines / 2;
}

/** A token on each line, and an empty line after each sentence. A sentence is a row as Hugging Face would have it. */
export function* readConllRows(texts: Iterable<string>, head: string): Generator<Row, void> {
  for (const sentence of splitSentences(texts, head)) {
    const [tokenAt, tagAt] = chooseColumns(sentence);
    const tokens = sentence.map(({ columns }) => columns[tokenAt] ?? "");
    const tags = sentence.map(({ columns }) => (columns.length > 1 ? columns.at(tagAt) : undefined));
    yield {
      value: { tokens, tags },
      place: (pointer) => ({ line: sentence[Number(pointer.split("/")[2] ?? 0)]?.number, column: 1 }),
    };
  }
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
function* splitSentences(texts: Iterable<string>, head: string): Generator<Line[], void> {
  const words = head.slice(0, 20_000).match(/\S+/g) ?? [];
  const isPiped =
    words.filter((word) => word.includes("|") && isTag(splitPiped(word).at(-1))).length > words.length / 2;
  // As in spaCy's .iob files: Ann|NNP|B-PER wrote|VBD|O
  const hasSentenceLines = isPiped && /\|\S+[ \t]+\S+\|/.test(head);
  let [sentence, number]: [Line[], number] = [[], 0];
  for (const raw of splitLines(texts)) {
    number++;
    const columns = splitColumns(raw);
    if (columns.length === 0 || columns[0]?.startsWith("-DOCSTART-")) {
      if (sentence.length > 0) yield sentence;
      sentence = [];
    } else if (hasSentenceLines) yield columns.map((word) => ({ number, columns: splitPiped(word) }));
    else if (sentence.length > 0 || !isComment(raw, columns))
      sentence.push({ number, columns: isPiped ? splitPiped(raw.trim()) : columns });
    if (sentence.length > MOST_TOKENS) {
      const message = `the sentence that ends at line ${number} has more than ${grouped(MOST_TOKENS)} tokens, the limit`;
      throw new InputError(message, { reason: "too-large", hint: "Put an empty line after each sentence." });
    }
  }
}

/** The token may itself be a bar. */
function splitPiped(word: string): string[] {
  const [rest = "", ...columns] = word.slice(1).split("|");
  return [word.charAt(0) + rest, ...columns];
}

/** Ends with an empty line. */
function* splitLines(texts: Iterable<string>): Generator<string, void> {
  let held = "";
  for (const text of texts) {
    // A carriage return at the end may be half of a line end.
    const joined = held + text;
    const lines = joined.split(joined.includes("\r") ? /\r\n|\r(?!$)|\n/ : "\n");
    held = lines.pop() ?? "";
    if (held.length > LIMITS.recordSize)
      throw new InputError(`a line is longer than ${LIMITS.recordSize / 2 ** 20} MiB, the limit`, {
        reason: "too-large",
      });
    yield* lines;
  }
  yield* [held.replace(/\r$/, ""), ""];
}

/** Only ASCII spaces divide columns: a no-break space can be a token. */
function splitColumns(line: string): string[] {
  const divider = /[^\t ]\t+[^\t]/.test(line) ? "\t" : " ";
  const columns: string[] = [];
  for (let start = 0, end; start < line.length; start = end) {
    end = line.indexOf(divider, start) + 1 || line.length + 1;
    const padded = line.slice(start, end - 1);
    const column = padded.trim() || padded.replace(/[\t ]/g, "");
    if (column !== "") columns.push(column);
  }
  return columns;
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

/** The kinds of phrase in CoNLL-2000, and in the German part of CoNLL-2003. */
const CHUNKS = new Set("NP VP PP ADJP ADVP SBAR PRT CONJP INTJ LST UCP NC VC PC".split(" "));

/** Chunk tags are written as entity tags are, but mark grammar. A map that names one shows that they are meant. */
export function refuseChunks(classes: ReadonlySet<string>, map: ClassMap, file: string): void {
  const chunks = [...classes].filter((name) => CHUNKS.has(name));
  if (chunks.length <= classes.size / 2 || chunks.some((name) => Object.hasOwn(map, name))) return;
  throw new InputError(`the tags in ${file} mark phrases (${listOf(chunks)}), not entities`, {
    hint: `The last column is read. If the entities are in another, such as the third, keep only that: awk '{print $1, $3}' FILE > entities.conll. If these are your classes, name one in the map, as in --map ${chunks[0] ?? ""}=${chunks[0] ?? ""}.`,
  });
}
