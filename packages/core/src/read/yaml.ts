import { Composer, CST, isScalar, isSeq, Parser } from "yaml";
import { limit, syntax } from "../core-rules.js";
import { inMebibytes, LIMITS } from "../limits.js";
import { brokenRecord, type SourceRecord, type SourceText } from "./source.js";
import { textFault, TOO_DEEP } from "./text-faults.js";
import { Conversion } from "./yaml-values.js";

/** The records of a YAML text: one for each document, or for each item of a document that is a list. */
export function* yamlRecords(source: SourceText): Generator<SourceRecord, void> {
  const refusal = (message: string, start: number, rule = limit): SourceRecord =>
    brokenRecord(source, textFault(rule, message, source, { start, end: start + 1 }));
  if (source.text.length > LIMITS.yamlSize) {
    return yield refusal(`this YAML is larger than ${inMebibytes(LIMITS.yamlSize)}, the limit; use JSON Lines`, 0);
  }
  // The parser does not take a lone CR for a line end. The replacement keeps every offset.
  const tokens = [...new Parser().parse(source.text.replace(/\r(?!\n)/g, "\n"))];
  const deepest = tokens.map((token) => tooDeepIn(token, 0)).find((offset) => offset !== undefined);
  if (deepest !== undefined) return yield refusal(`this YAML is ${TOO_DEEP}`, deepest);
  const conversion = new Conversion(source);
  // Always the core schema, so that a bare date stays the text that the standards ask for.
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false, merge: false });
  for (const { contents, errors } of composer.compose(tokens)) {
    if (errors[0]) yield refusal(`broken YAML: ${errors[0].message}`, errors[0].pos[0], syntax);
    else if (contents && !(isScalar(contents) && contents.value === null)) {
      for (const node of isSeq(contents) ? contents.items : [contents]) {
        yield conversion.record(node);
        if (conversion.exhausted) return;
      }
    }
  }
}

/** The composer recurses, so depth is measured on the parser's tokens first. */
function tooDeepIn(token: CST.Token | null | undefined, depth: number): number | undefined {
  if (token?.type === "document") return tooDeepIn(token.value, depth);
  if (!CST.isCollection(token)) return undefined;
  if (depth >= LIMITS.nesting) return token.offset;
  for (const { key, value } of token.items) {
    const offset = tooDeepIn(key, depth + 1) ?? tooDeepIn(value, depth + 1);
    if (offset !== undefined) return offset;
  }
  return undefined;
}
