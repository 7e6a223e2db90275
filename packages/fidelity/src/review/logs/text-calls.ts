// Calls that stand in text. Hermes and Qwen's tags, ReAct's lines and bare JSON are read; any other is only found.
import { parseArguments, parseUnambiguousJson } from "@crossfoot/core/conversation";
import { stringifyJson } from "@crossfoot/core/json";
import { stripReasoning } from "@crossfoot/core/run";
import type { Context, Fragment, LoggedCall } from "./fragment.js";
import { parseEmbedded, toName, toObject } from "./values.js";

const REACT_CALL = /^(?:Action|Function Name): *(\S.*)\r?\n(?:Action|Function) Input: *(.*)/gm;

const QUOTE = String.raw`\\*["']`;
const NAME = String.raw`([\w.:/-]+)`;
/** How chat templates, JSON and Python's `repr` say that something is a call. */
const MARKERS = [
  // <tool_call>, <invoke …>, <function=…>, <|python_tag|>
  String.raw`<[\w:]*(?:tool_?calls?|tool_use|function_?calls?|invoke)[\s>]|<function[= ]|<[|｜](?:tool.calls?|python_tag)`,
  String.raw`\[TOOL_(?:CALLS|REQUEST)\]|\x60{3}tool|\bto=functions\.|\b(?:Action|Function) Input:`,
  // tool_calls=[{…}]
  String.raw`(?:tool_?calls|function_?call)(?:${QUOTE})?\s*[:=]\s*(?=(?:\[\s*)?(?:\{|\w+\())`,
  // "type": "tool_use", or "arguments": {…}
  String.raw`["'](?:(?:tool_use|tool-call|function_call)(?=${QUOTE}\s*[,})])|arguments(?=${QUOTE}\s*:\s*\{))`,
  // "name": "pay", "parameters": …
  String.raw`["'](?:name|tool|tool_name|function)${QUOTE}\s*:\s*${QUOTE}[\w.:/-]+(?=${QUOTE}\s*,\s*${QUOTE}(?:arguments|parameters|args|(?:tool_)?input)${QUOTE})`,
  String.raw`["']action["']\s*:\s*["'](?!Final Answer)[^"']+(?=["']\s*,\s*["']action_input)`,
];
/** A name that stands as code, and not as a word. */
const NAMES = [
  // pay(amount=40), or pay {"amount": 40}
  String.raw`(?<![\w.:/-])${NAME}(?=\(\s*(?:\w+ ?[=:]|[\d"'{)*])|\s*\{["'])`,
  // <pay>, or <pay amount="40"/>
  String.raw`<${NAME}(?=>|\s*\/>|\s+[\w-]+=)`,
  // tool: pay, or "name": "pay"
  String.raw`(?:name|tool|function|action)(?:${QUOTE})?\s*[:=]\s*(?:${QUOTE})?${NAME}(?![\w.:/-]| \w)`,
];
/** The syntax in which models make a call, with its tool. A template's own example has no such name. */
const TAGGED_NAMES = [
  // <tool_call>{"name": "pay" …, after any chat template's tag, and with the arguments first or last
  String.raw`\{(?<=(?:<tool_call>|\[TOOL_CALLS\]|[|｜]>)[\s[]*\{)(?:\W{0,9}arguments\W.{0,5000}?)?\s*["']name["']: *["']${NAME}(?=["'](?!\W+(?:description|content)\b))`,
  // <function=pay>, <|tool_call_begin|>functions.pay
  String.raw`(?:<tool_call>|\[TOOL_CALLS\]|<function=(?!example_)|<invoke name=\W|\bto=(?=functions\.)|(?:sep|call.begin)[|｜]>)([\w./-]+)`,
  String.raw`\bAction: *${NAME}\s*\nAction Input:`,
];
/** A name near such a tag. Here it may as well be a template's example. */
const NEAR_TAG = String.raw`\b(?<=(?:<tool_call>|\[TOOL_CALLS\])\W*name\W+|\bto=)(?<loose>[\w.:/-]+)`;
const ANY_CALL = new RegExp([...MARKERS, ...NAMES].join("|"), "gi");
const PATTERNS: Partial<Record<Context, RegExp>> = {
  dispatch: new RegExp(NAMES.join("|"), "gi"),
  draft: new RegExp([...TAGGED_NAMES, NEAR_TAG].join("|"), "gi"),
};
/** As in "I will not call pay(40)." No framework runs that. */
const IN_SENTENCE = /(?<=\w `?)[\w.:/-]+\(.{0,500}[.!?]$/my;
/** What follows a tool's name in its definition. A description counts only at that level, since an argument may be one. */
const IN_DEFINITION = /([^{}]{0,200}description|[^}]{0,200}(properties|schema))\\*["']? ?[:=]/iy;
/** Keys, escapes, and what SDKs print around a call's id, name and arguments. */
const CALL_SYNTAX =
  /\bAction Input:|\b\w*(Function|Call|Block)\(|\bindex\W+\d+|\b\w+\\*["']? ?[=:]|\\(u\w{4}|.)|\b(function(_call)?|tool[_-](call|use)|None|null)\b/g;
const ENTITIES = [
  ["<", /&(amp;)*(lt|#0*60|#x0*3c);/gi],
  [">", /&(amp;)*(gt|#0*62|#x0*3e);/gi],
  ['"', /&(amp;)*(quot|apos|#0*3[49]|#x0*2[27]);/gi],
] as const;

/** Every call has one of these marks, and most text has none. Looking back from a mark is faster than trying each letter. */
export function mayHaveCall(text: string): boolean {
  return /[<{[=`&]|\((?<=\w\()|:(?<=(?:["']|Action|Input|[Tt]ool|[Cc]alls?):)/.test(text);
}

/** Adds the calls in a reply to `calls`, and returns the words that are left. */
export function takeCallsFromText(reply: string, pointer: string, calls: LoggedCall[], fragment: Fragment): string {
  if (!mayHaveCall(reply)) return reply;
  const text = stripReasoning(reply);
  if (text !== reply) fragment.skip(reply.slice(0, reply.length - text.length), pointer, "draft");
  const whole = readJsonCalls(text, pointer);
  for (const call of whole ?? []) calls.push(call);
  if (whole) return "";
  const { bodies, rest } = splitTagged(text, "tool_call");
  for (const body of bodies) {
    const call = readJsonCall(parseUnambiguousJson(body), pointer);
    if (call) calls.push(call);
    else fragment.refuse("a <tool_call> in a reply is not JSON with a name, or repeats a key", pointer);
  }
  const words = rest.replace(REACT_CALL, (_, name: string, input: string) => {
    calls.push({ id: undefined, name: name.trim(), arguments: input.trim() && parseArguments(input), pointer });
    return "";
  });
  fragment.skip(words, pointer, "reply");
  return words === text ? text : words.trim();
}

/** The calls of a text that is nothing but a call in JSON, or a list of them. */
export function readJsonCalls(text: string, pointer: string): LoggedCall[] | undefined {
  const calls = [parseEmbedded(text)].flat().map((item) => readJsonCall(item, pointer));
  const isCall = (call: LoggedCall | undefined): call is LoggedCall => call?.arguments !== undefined;
  return calls.length > 0 && calls.every(isCall) ? calls : undefined;
}

function readJsonCall(value: unknown, pointer: string): LoggedCall | undefined {
  const { id, function: inner = value } = toObject(value);
  const fields = toObject(inner);
  const name = toName(fields.name);
  // With a description, it is the tool's definition.
  const given = "description" in fields ? undefined : parseArguments(fields.arguments ?? fields.parameters);
  return name === undefined ? undefined : { id: toName(id), name, arguments: given, pointer };
}

/** What stands between each pair of tags, and the text outside them. A tag that is never closed stays in the text. */
export function splitTagged(text: string, tag: string): { bodies: string[]; rest: string } {
  const [opening, closing] = [`<${tag}>`, `</${tag}>`];
  const [before = "", ...pieces] = text.split(opening);
  const bodies: string[] = [];
  let rest = before;
  for (const piece of pieces) {
    const end = piece.indexOf(closing);
    if (end >= 0) bodies.push(piece.slice(0, end).trim());
    rest += end < 0 ? opening + piece : piece.slice(end + closing.length);
  }
  return { bodies, rest };
}

/** `source` is the piece of the text that it takes up. */
interface WrittenCall {
  name: string | undefined;
  source: string;
}

/** Whether a word counts as a tool. `isCalled` says that the syntax around it leaves no doubt that it names one. */
type ToolTest = (word: string, isCalled: boolean) => boolean;

/** Whatever is marked as a call, or has a tool's name as code. */
export function findCallsInText(given: string, context: Context, isTool: ToolTest): WrittenCall[] {
  // A log that was made for a web page has the agent's tags escaped.
  const text = ENTITIES.reduce((plain, [mark, entity]) => plain.replace(entity, mark), given);
  const pattern = PATTERNS[context] ?? ANY_CALL;
  const mayDefine = context !== "reply" && context !== "draft";
  const found = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const name = match.slice(1).find(Boolean);
    const isCalled = context === "draft" && !match.groups?.loose;
    if (name !== undefined && (!isTool(name, isCalled) || matchAt(IN_SENTENCE, text, match.index))) continue;
    if (name !== undefined && mayDefine && matchAt(IN_DEFINITION, text, pattern.lastIndex)) continue;
    const [start, end] = findExtent(text, match.index, pattern.lastIndex);
    found.push({ name, source: text.slice(start, end) });
    pattern.lastIndex = Math.max(end, pattern.lastIndex);
  }
  return found;
}

function matchAt(sticky: RegExp, text: string, index: number): string | undefined {
  sticky.lastIndex = index;
  return sticky.exec(text)?.[0];
}

/** A match with the brackets that it opens, or else those that it lies in, or else all up to ReAct's result. */
function findExtent(text: string, start: number, end: number): [start: number, end: number] {
  const findEdge = (from: number, step: 1 | -1): number | undefined => {
    for (let at = from, depth = 0; at >= 0 && at < text.length; at += step) {
      const character = text.charAt(at);
      if ("([{".includes(character)) depth += step;
      else if (")]}".includes(character)) depth -= step;
      if (depth < 0 || (step > 0 && text.startsWith("\nObservation:", at))) return at;
    }
    return undefined;
  };
  const opening = matchAt(/["']?\s*\w*=?[([{]/y, text, end);
  if (opening) return [start, findEdge(end + opening.length, 1) ?? text.length];
  return [Math.min(start, findEdge(end - 1, -1) ?? start), findEdge(end, 1) ?? text.length];
}

/** Whether a call that cannot be parsed has no word that `value` lacks. */
export function hasOnlyValuesOf(value: unknown, source: string): boolean {
  const listWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const known = new Set(listWords(stringifyJson(value).replace(/\\./g, " ")));
  return listWords(source.replace(CALL_SYNTAX, " ")).every((word) => known.has(word));
}
