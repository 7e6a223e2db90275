import { draftOfTokens, isTag } from "./bio.js";
import { BadRow, type Row } from "./draft.js";

interface Line {
  number: number;
  columns: string[];
}

const SENTENCES_LOOKED_AT = 20;

/** Whether most of the first lines end in a tag, or have one after a number and a token. */
export function looksLikeConll(text: string): boolean {
  let [count, lines, tagged] = [0, 0, 0];
  for (const sentence of sentencesOf(text.slice(0, 20_000))) {
    const [, tagAt] = columnsOf(sentence);
    lines += sentence.length;
    tagged += sentence.filter(({ columns }) => columns.length > 1 && isTag(columns.at(tagAt))).length;
    if (++count === SENTENCES_LOOKED_AT) break;
  }
  return tagged > lines / 2;
}

/** A token on each line, and an empty line after each sentence. A sentence is a request. */
export function* conllRows(text: string): Generator<Row, void> {
  for (const sentence of sentencesOf(text)) {
    const [tokenAt, tagAt] = columnsOf(sentence);
    const tokens = sentence.map(({ columns }) => columns[tokenAt] ?? "");
    const tags = sentence.map(({ columns }) => (columns.length > 1 ? columns.at(tagAt) : undefined));
    const place: Row["place"] = (pointer) => ({ line: sentence[Number(pointer.slice(1))]?.number, column: 1 });
    yield {
      place,
      read() {
        try {
          return draftOfTokens(tokens, tags, (index) => `/${index}`);
        } catch (error) {
          throw error instanceof BadRow ? new BadRow("", error.message, place(error.pointer)) : error;
        }
      },
    };
  }
}

/** The token is first and the tag last. Where tokens are numbered, later columns hold nested labels or notes. */
function columnsOf(sentence: readonly Line[]): [token: number, tag: number] {
  const isNumbered = sentence.every(({ columns }, index) => columns.length > 2 && columns[0] === String(index + 1));
  const hasTagsThird = isNumbered && sentence.every(({ columns }) => isTag(columns[2]));
  // A sentence of the one token "1" is not numbered.
  if (hasTagsThird && (sentence.length > 1 || !/^(CD|NUM|-X-)$/.test(sentence[0]?.columns[1] ?? ""))) return [1, 2];
  return isNumbered && sentence.length > 1 ? [1, -1] : [0, -1];
}

function* sentencesOf(text: string): Generator<Line[], void> {
  let sentence: Line[] = [];
  let number = 0;
  for (const [, raw = ""] of `${text}\n\n`.matchAll(/([^\r\n]*)(?:\r\n?|\n)/g)) {
    number++;
    // Only ASCII spaces divide columns: a no-break space can be a token.
    const columns = raw.split(/[^\t ]\t+[^\t]/.test(raw) ? "\t" : " ").map(withoutPadding);
    const line = { number, columns: columns.filter((column) => column !== "") };
    if (line.columns.length === 0 || line.columns[0]?.startsWith("-DOCSTART-")) {
      if (sentence.length > 0) yield sentence;
      sentence = [];
    } else if (sentence.length > 0 || !isComment(raw, line)) sentence.push(line);
  }
}

function withoutPadding(column: string): string {
  return column.trim() || column.replace(/[\t ]/g, "");
}

/** `#` can also be a token, or start a hashtag. */
function isComment(raw: string, { columns }: Line): boolean {
  return /^# ?[\w.]+ = /.test(raw) || (raw.startsWith("#") && columns[0] === "#" && !isTag(columns.at(-1)));
}
