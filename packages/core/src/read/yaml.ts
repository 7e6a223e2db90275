import { Composer, type CST, type Document, isScalar, isSeq, Lexer, Parser, type YAMLError } from "yaml";
import { limit, syntax } from "../check/core-rules.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import { countOf } from "../check/wording.js";
import { brokenRecord, type SourceRecord, type SourceText } from "./source.js";
import { textFault, TOO_DEEP } from "./text-faults.js";
import { Conversion } from "./yaml-values.js";

const TOO_LARGE = `this YAML is larger than ${inMebibytes(LIMITS.yamlSize)}, the limit; JSON Lines has none`;
const TOO_LONG = `this YAML document goes past ${countOf(LIMITS.yamlTokens, "token")} here, the limit; split it with --- or use JSON Lines`;

/** The records of a YAML text: one for each document, or for each item of a document that is a list. */
export function* yamlRecords(source: SourceText): Generator<SourceRecord, void, void> {
  const refusal = (message: string, start: number, rule = limit): SourceRecord =>
    brokenRecord(source, textFault(rule, message, source, { start, end: start + 1 }));
  if (source.text.length > LIMITS.yamlSize) return yield refusal(TOO_LARGE, 0);
  const conversion = new Conversion(source);
  // The parser does not take a lone CR for a line end. The replacement keeps every offset.
  for (const token of boundedTokens(source.text.replace(/\r(?!\n)/g, "\n"))) {
    if (token.type === "past-limit") return yield refusal(token.message, token.offset);
    if (token.type === "error") return yield refusal(`broken YAML: ${token.message}`, token.offset, syntax);
    if (token.type !== "document") continue;
    conversion.startDocument();
    const { contents, errors: [error] = [] } = compose(token) ?? {};
    if (error) yield refusal(explain(error, source.text), error.pos[0], syntax);
    else if (contents && !(isScalar(contents) && contents.value === null)) {
      for (const node of isSeq(contents) ? contents.items : [contents]) {
        yield conversion.record(node);
        if (conversion.exhausted) return;
      }
    }
  }
}

/** A token takes some hundred bytes and the composer recurses, so both limits are held while parsing. */
function* boundedTokens(
  text: string,
): Generator<CST.Token | { type: "past-limit"; message: string; offset: number }, void, void> {
  const parser = new Parser();
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens = 0;
      yield token;
    }
    // The stack also holds the document and a scalar.
    const tooDeep = parser.stack.length > LIMITS.nesting + 2;
    if (tooDeep || ++tokens > LIMITS.yamlTokens) {
      return yield {
        type: "past-limit",
        message: tooDeep ? `this YAML is ${TOO_DEEP}` : TOO_LONG,
        offset: parser.offset,
      };
    }
  }
  yield* parser.end();
}

function compose(token: CST.Document): Document.Parsed | undefined {
  // Always the core schema, so that a bare date stays the text that the standards ask for.
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false, merge: false });
  // The composer makes an Error for every fault, and their stack traces would outweigh the document.
  const { stackTraceLimit } = Error;
  Reflect.set(Error, "stackTraceLimit", 0);
  try {
    return [...composer.compose([token])][0];
  } finally {
    Reflect.set(Error, "stackTraceLimit", stackTraceLimit);
  }
}

function explain({ message, pos: [start, end] }: YAMLError, text: string): string {
  return text.slice(start, end + 1).includes(":\u00a0")
    ? "a colon is followed by a non-breaking space (U+00A0); replace it with a plain space"
    : `broken YAML: ${message}`;
}
