// The net under every reader. What a reader did not take is searched for anything that looks like a tool call.
import { isArray, isObject, type JsonObject, LIMITS, pointerTo } from "@crossfoot/core";
import { isFilled, parseEmbedded, pointInsideString, type LoggedCall, Reading, toName, toObject } from "./reading.js";

const CALL_TYPE = /(tool|function|mcp).?(call|use|invocation)$|_call$/i;
const CALL_LIST_KEY =
  /(tool|function)s?[_-]?(call(s|ed)?|use[sd]?|invocations?)(_?names)?$|^((called|used)_?tools|calls|invocations)$/i;
/** Such as `llm.tool_calls.0.name`, among the flat attributes of a span. */
const FLAT_NAME_KEY = /(tool|function)_?calls?\b.*\.name$/i;
/** These tell the model how to call tools, often with an example. */
const PROMPT_KEY = /system|instruction|template|prompt$/i;
const TOOL_NAME_KEY = /^(toolName|recipient_name|tool|function)$|(^|\.)(tool[._]|function_)name$/;
const ARGUMENTS_KEY = /^(arguments|args|input|tool_input|action_input)$|\.(arguments|args)$/;
/** These also hold a definition's schema, and the settings of anything else. */
const PARAMETERS_KEY = /^(parameters|params|kwargs)$/;
/** Where a part keeps a call's arguments or its result, which are data. */
const DATA_KEY =
  /^(function|custom|arguments|args|input|action|content|results?|outputs?|response|server_tool_call.*)$/;
const CHOICE_KEY = /tool_?choice$/i;
const TOOLS_ON_OFFER = /(tools|functions|definitions|declarations)\b/i;
const OTHERS_ROLE = /^(system|developer|user|human|tool)$/;

/** How chat templates, streams and Python's `repr` write a call in text. */
const CALL_MARKER = new RegExp(
  [
    String.raw`<\/?[\w:]*(tool_?calls?|tool_use|function_?calls?|invoke)[\s>]|<function[= ]`,
    String.raw`<[|｜](tool.calls?|python_tag)|\[TOOL_(CALLS|REQUEST)\]|\x60{3}tool|\bto=functions\.`,
    String.raw`(tool_?calls|function_?call)\\*["']?\s*[:=]\s*(\[\s*)?(\{|\w+\()|["'](tool_use|tool-call|function_call)\\*["']\s*[,}]`,
    String.raw`["'](name|tool|tool_name|function)\\*["']\s*:\s*\\*["'][\w.:/-]+\\*["']\s*,\s*\\*["'](arguments|parameters|args|(tool_)?input)\\*["']`,
    String.raw`["']arguments["']\s*:\s*\{|, type='tool_use'\)`,
    String.raw`["']action["']\s*:\s*["'](?!Final Answer)[^"']+["']\s*,\s*["']action_input|\b(Action|Function) Input:`,
  ].join("|"),
  "gim",
);
/** A call in Python that starts a line or a list, ReAct's `Action: name[…]`, or a tag. Each may be anything else. */
const DOUBTFUL_CALLS = [
  /^[ \t]*(?:\[|print\()?(?<name>[\w.-]+)\((?=\w+ ?[=:]|[\d"'{)])(?<given>[^()]*)/gm,
  /\[(?<name>[\w.-]+)\((?=\w+ ?=|\))(?<given>[^()]*)/g,
  /\bAction: *(?<name>[\w.-]+)\[(?<given>.*)/g,
  /<(?<name>[\w.-]+)(?:>|(?=\s*\/>|\s+[\w-]+=))(?=(?<given>\s*(?:<[\w.-]+>)?[^<]*))/g,
];
/** In a reply only, since elsewhere this is how tools are defined. */
const QUOTED_NAME =
  /\b(?:name|tool|function|action)["']?\s*[:=]\s*["'](?<name>[\w.:/-]+)["'](?=(?<given>[^}]{0,200}))/g;
/** A tool that calls another, which its arguments name. */
const DISPATCHER = /(call|use|run|execute|invoke)[_-]?(mcp_)?tool|tool_use/i;
/** Every marker has one of these. Most text has none, and this is several times faster. */
const MAY_HAVE_MARKER = /[<{[=`&]|\((?<=\w\()|["']\s*[:,}]|Input:|[Cc]alls?:/;
const MAY_NAME_CALLS = /call|tool|function|invocation/i;
const CONTEXT_LENGTH = 200;
const ENTITIES = [
  ["<", /&(amp;)*(lt|#0*60|#x0*3c);/gi],
  [">", /&(amp;)*(gt|#0*62|#x0*3e);/gi],
  ['"', /&(amp;)*(quot|apos|#0*3[49]|#x0*2[27]);/gi],
] as const;

/** By key, the last text that held nothing like a call. Spans repeat the same long settings and tool definitions. */
const harmlessTexts = new Map<string, string>();
const MOST_HARMLESS_TEXTS = 200;
const LONGEST_HARMLESS_TEXT = 100_000;

/** A log that was made for a web page has the agent's tags escaped. */
function unescapeMarkup(text: string): string {
  return text.includes("&") ? ENTITIES.reduce((plain, [mark, entity]) => plain.replace(entity, mark), text) : text;
}

export function findStraysInReply(reply: string, pointer: string, reading: Reading): void {
  const text = unescapeMarkup(reply);
  findStraysInText(text, pointer, reading);
  noteMatches(QUOTED_NAME, text, pointer, reading);
}

function findStraysInText(text: string, pointer: string, reading: Reading): void {
  if (!MAY_HAVE_MARKER.test(text)) return;
  for (const { index, 0: marker } of text.matchAll(CALL_MARKER)) {
    const context = text.slice(Math.max(0, index - CONTEXT_LENGTH), index + CONTEXT_LENGTH);
    reading.strays.push({ raw: { context, readCall: () => cutOutCall(text, index, marker) }, pointer });
  }
  for (const pattern of DOUBTFUL_CALLS) noteMatches(pattern, text, pointer, reading);
}

/** The text in the brackets that a marker opens or lies in. If there are none, all that follows it. */
function cutOutCall(text: string, index: number, marker: string): string {
  const findEdge = (from: number, step: 1 | -1): number | undefined => {
    for (let at = from, depth = 0; at >= 0 && at < text.length; at += step) {
      const character = text.charAt(at);
      if ("([{".includes(character)) depth += step;
      else if (")]}".includes(character)) depth -= step;
      if (depth < 0) return at;
    }
    return undefined;
  };
  const opened = marker.search(/(?<=[:=]\s*)[[{]/);
  const start = opened < 0 ? (findEdge(index - 1, -1) ?? index - 1) : index + opened;
  return text.slice(start + 1, findEdge(start + 1, 1));
}

function noteMatches(pattern: RegExp, text: string, pointer: string, reading: Reading): void {
  for (const { groups } of text.matchAll(pattern)) {
    reading.strays.push({ name: groups?.name, arguments: groups?.given, pointer, isDoubtful: true });
  }
}

export function findDispatchedCalls({ name, arguments: given, pointer }: LoggedCall, reading: Reading): void {
  if (!DISPATCHER.test(name)) return;
  const inner = new Reading();
  findStrays(given, pointInsideString(pointer), inner);
  for (const stray of inner.strays) reading.strays.push({ ...stray, isDoubtful: true });
}

/** Searches the members of `holder` that its reader does not know. */
export function findStraysBeside(
  holder: JsonObject,
  known: ReadonlySet<string>,
  pointer: string,
  reading: Reading,
): void {
  for (const key in holder) if (!known.has(key)) findStraysUnder(key, holder[key], pointer, reading);
}

/** Searches what is nested in a part. Its texts are words, thoughts or encoded data. */
export function findStraysInPart(part: JsonObject, pointer: string, reading: Reading): void {
  for (const key in part) {
    if (typeof part[key] === "object" && !DATA_KEY.test(key)) findStraysUnder(key, part[key], pointer, reading);
  }
}

export function findStrays(given: unknown, pointer: string, reading: Reading, depth = 0): void {
  if (depth > LIMITS.nesting) return reading.refuse("it is nested too deep to be searched for tool calls", pointer);
  if (typeof given === "string") {
    const parsed = parseEmbedded(given);
    if (parsed === given) findStraysInText(unescapeMarkup(given), pointer, reading);
    else findStrays(parsed, pointInsideString(pointer), reading, depth + 1);
  } else if (isArray(given)) {
    const [name, details] = given;
    if (typeof name === "string" && isObject(details)) {
      reading.strays.push({ name, arguments: details, pointer, isDoubtful: true });
    }
    for (const [index, item] of given.entries()) findStrays(item, `${pointer}/${index}`, reading, depth + 1);
  } else if (isObject(given)) {
    const isCall = noteCall(given, pointer, reading);
    const isOthers = OTHERS_ROLE.test(toName(given.role ?? given.type) ?? "");
    for (const key in given) {
      // A call may list the calls that it led to.
      const mayHoldCalls = isCall ? isArray(given[key]) : !isOthers || typeof given[key] !== "string";
      if (mayHoldCalls) findStraysUnder(key, given[key], pointer, reading, depth + 1);
    }
  }
}

/** Searches one member of the object at `holder`. */
export function findStraysUnder(key: string, given: unknown, holder: string, reading: Reading, depth = 0): void {
  if (typeof given === "object" && given !== null) return searchMember(key, given, holder, reading, depth);
  if (typeof given !== "string" || harmlessTexts.get(key) === given) return;
  if (!MAY_HAVE_MARKER.test(given) && !MAY_NAME_CALLS.test(key)) return;
  const before = reading.strays.length;
  searchMember(key, given, holder, reading, depth);
  if (harmlessTexts.size === MOST_HARMLESS_TEXTS) harmlessTexts.clear();
  const isHarmless = reading.strays.length === before && !reading.problem;
  if (isHarmless && given.length < LONGEST_HARMLESS_TEXT) harmlessTexts.set(key, given);
}

function searchMember(key: string, given: unknown, holder: string, reading: Reading, depth: number): void {
  if (CHOICE_KEY.test(key)) return;
  const [value, pointer] = [parseEmbedded(given), pointerTo(holder, key)];
  if (typeof value === "string" && FLAT_NAME_KEY.test(key)) reading.strays.push({ name: value, pointer });
  if (typeof value === "string" && PROMPT_KEY.test(key)) return;
  const before = reading.strays.length;
  findStrays(value, value === given ? pointer : pointInsideString(pointer), reading, depth);
  // Anthropic's usage counts under this key, even when there was no call.
  if (key === "server_tool_use") return;
  if (!CALL_LIST_KEY.test(key) || reading.strays.slice(before).some(({ isDoubtful }) => !isDoubtful)) return;
  // The key says that these are calls, whatever their form. The words are settings, as in `function_call: "auto"`.
  for (const item of [value].flat().filter(isFilled)) {
    const [name, given] = typeof item === "string" ? item.split("(") : [toName(toObject(item).name)];
    if (!/^(auto|none|null|true|false|\d+)$/i.test(name ?? ""))
      reading.strays.push({ name, arguments: given, pointer });
  }
}

/** True if the object is a call or the definition of a tool. */
export function noteCall(value: JsonObject, pointer: string, reading: Reading): boolean {
  const fields = isObject(value.function) ? { ...value, ...value.function } : value;
  const keys = Object.keys(fields);
  const find = (pattern: RegExp): unknown => fields[keys.find((key) => pattern.test(key) && fields[key]) ?? ""];
  const [toolName, given, parameters] = [toName(find(TOOL_NAME_KEY)), find(ARGUMENTS_KEY), find(PARAMETERS_KEY)];
  const name = toolName ?? toName(fields.name ?? fields.action);
  const type = toName(value.type ?? value.part_kind ?? value.event ?? value.kind);
  const hasCallType = CALL_TYPE.test(type ?? "");
  if (name !== undefined && given === undefined && !hasCallType && isDefinition(fields)) return true;

  const callId = toName(value.tool_call_id ?? value.toolCallId ?? value.call_id ?? value.callId ?? value.tool_use_id);
  const isResult = callId !== undefined && OTHERS_ROLE.test(toName(value.role ?? value.type) ?? "");
  const details = parseEmbedded(given ?? parameters);
  if (hasCallType || isResult || toolName !== undefined || (name !== undefined && given !== undefined)) {
    reading.strays.push({ id: callId ?? toName(value.id), name, arguments: details, pointer });
    return true;
  }
  if (TOOLS_ON_OFFER.test(pointer) && !("result" in fields || "output" in fields)) return false;

  // Any other object may be a step: a word beside arguments, a name beside details, or a key with details under it.
  const values = Object.values(fields);
  const anyDetails = details ?? values.find(isObject);
  const noteStep = (word: unknown): void => {
    if (typeof word !== "string") return;
    reading.strays.push({ name: word, arguments: anyDetails, isGuessed: !details, pointer, isDoubtful: true });
  };
  if (details !== undefined) values.forEach(noteStep);
  else if (name !== undefined && (anyDetails ?? type) !== undefined) noteStep(name);
  else if (anyDetails !== undefined && keys.length === 1) noteStep(keys[0]);
  return false;
}

function isDefinition(fields: JsonObject): boolean {
  const parameters = toObject(fields.parameters);
  if ("inputSchema" in fields || "input_schema" in fields || "properties" in parameters) return true;
  return "description" in fields && (parameters.type === "object" || Object.values(parameters).every(isObject));
}
