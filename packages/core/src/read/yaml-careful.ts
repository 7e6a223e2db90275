// YAML text to a tree with places, for all that js-yaml does not take. `yaml` is several times slower, but it allows what
// people type, such as a closing bracket at the margin or a tab after a comma, and says better what is wrong.
import { Composer, type CST, type Document, isAlias, isScalar, isSeq, Lexer, type ParsedNode, Parser } from "yaml";
import { limit, syntax } from "../check/core-rules.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import type { RuleInfo } from "../check/rule.js";
import { formatCount } from "../check/wording.js";
import { TOO_DEEP } from "./text-faults.js";
import { createNode, type YamlNode } from "./yaml-quick.js";

export interface YamlFault {
  type: "fault";
  rule: RuleInfo;
  message: string;
  start: number;
}

const LONG_STRING = 1000;
const TOO_LARGE = `this YAML document is larger than ${inMebibytes(LIMITS.recordSize)}, the limit; split it with --- or use JSON Lines`;
const TOO_LONG = `this YAML document goes past ${formatCount(LIMITS.yamlTokens, "token")} here, the limit; split it with --- or use JSON Lines`;

/** A token takes some hundred bytes and the composer recurses, so the limits are held while parsing. */
export function* parseCarefully(text: string, offset: number): Generator<YamlNode | YamlFault, void, void> {
  const fault = (rule: RuleInfo, message: string, at: number): YamlFault => ({
    type: "fault",
    rule,
    message,
    start: offset + at,
  });
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.offset > LIMITS.recordSize) return yield fault(limit, TOO_LARGE, 0);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) return yield fault(limit, `this YAML is ${TOO_DEEP}`, parser.offset);
    // Each line of a long string costs as much as a token.
    lexemes += lexeme.length > LONG_STRING ? lexeme.split("\n", LIMITS.yamlTokens + 1).length : 1;
    if (lexemes > LIMITS.yamlTokens) return yield fault(limit, TOO_LONG, parser.offset);
  }
  for (const token of [...tokens, ...parser.end()]) {
    if (token.type === "error") return yield fault(syntax, `broken YAML: ${token.message}`, token.offset);
    const { contents, errors: [error] = [] } = (token.type === "document" && compose(token)) || {};
    if (error) {
      const hasHardSpace = text.slice(error.pos[0], error.pos[1] + 1).includes(":\u00a0");
      const hardSpace = "a colon is followed by a non-breaking space (U+00A0); replace it with a plain space";
      yield fault(syntax, hasHardSpace ? hardSpace : `broken YAML: ${error.message}`, error.pos[0]);
    } else if (contents) yield toNode(contents, offset);
  }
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

function toNode(parsed: ParsedNode, offset: number): YamlNode {
  const [start, end] = [offset + parsed.range[0], offset + parsed.range[1]];
  if (isAlias(parsed)) return createNode("alias", start, end, parsed.source);
  const { anchor } = parsed;
  if (isScalar(parsed)) return { ...createNode("scalar", start, end, parsed.source, parsed.value), anchor };
  const children = isSeq(parsed)
    ? parsed.items.map((item) => toNode(item, offset))
    : parsed.items.flatMap(({ key, value }) => {
        const name = { ...toNode(key, offset), text: isScalar(key) ? key.source : String(key) };
        return [name, value ? toNode(value, offset) : createNode("scalar", name.start, name.end)];
      });
  return { ...createNode(isSeq(parsed) ? "list" : "map", start, end), children, isBlock: !parsed.flow, anchor };
}
