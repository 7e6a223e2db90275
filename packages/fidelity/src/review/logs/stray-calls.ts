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
    String.raw`["']arguments["']\s*:\s*\{`,
    String.raw`["']action["']\s*:\s*["'](?!Final Answer)[^"']+["']\s*,\s*["']action_input|^(Action|Function) Input:`,
  ].join("|"),
  "gim",
);
/** A line that starts like a call in Python, or a tag. Either may be anything else. */
const DOUBTFUL_CALL = /^[ \t]*(?:\[|print\()?([\w.]+)\((?:\w+ ?=|[{)])|<([\w.-]+)>/gm;
/** A tool that calls another, which its arguments name. */
const DISPATCHER = /(call|use|run|execute|invoke)[_-]?(mcp_)?tool|tool_use/i;
/** Every marker has one of these. Most text has none, and this is several times faster. */
const MAY_HAVE_MARKER = /[<{[=`]|["']\s*[:,}]|Input:|[Cc]alls?:/;
const MAY_NAME_CALLS = /call|tool|function|invocation/i;
const CONTEXT_LENGTH = 200;

/** By key, the last text that held nothing like a call. Spans repeat the same long settings and tool definitions. */
const harmlessTexts = new Map<string, string>();
const MOST_HARMLESS_TEXTS = 200;
const LONGEST_HARMLESS_TEXT = 100_000;

export function findStraysInText(text: string, pointer: string, reading: Reading): void {
  if (!MAY_HAVE_MARKER.test(text)) return;
  for (const { index } of text.matchAll(CALL_MARKER)) {
    const context = text.slice(Math.max(0, index - CONTEXT_LENGTH), index + CONTEXT_LENGTH);
    reading.strays.push({ context, pointer });
  }
  for (const [, called, tag] of text.matchAll(DOUBTFUL_CALL)) {
    reading.strays.push({ name: called ?? tag, pointer, isDoubtful: true });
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

export function findStrays(given: unknown, pointer: string, reading: Reading, depth = 0): void {
  if (depth > LIMITS.nesting) return reading.refuse("it is nested too deep to be searched for tool calls", pointer);
  if (typeof given === "string") {
    const parsed = parseEmbedded(given);
    if (parsed === given) findStraysInText(given, pointer, reading);
    else findStrays(parsed, pointInsideString(pointer), reading, depth + 1);
  } else if (isArray(given)) {
    for (const [index, item] of given.entries()) findStrays(item, `${pointer}/${index}`, reading, depth + 1);
  } else if (isObject(given) && !noteCall(given, pointer, reading)) {
    const isOthers = OTHERS_ROLE.test(toName(given.role ?? given.type) ?? "");
    for (const key in given) {
      if (!(isOthers && typeof given[key] === "string")) findStraysUnder(key, given[key], pointer, reading, depth + 1);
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
  if (!CALL_LIST_KEY.test(key) || reading.strays.slice(before).some(({ isDoubtful }) => !isDoubtful)) return;
  // The key says that these are calls, whatever their form. The words are settings, as in `function_call: "auto"`.
  for (const item of [value].flat().filter(isFilled)) {
    const name = typeof item === "string" ? item.split("(")[0] : toName(toObject(item).name);
    if (!/^(auto|none|null|true|false|\d+)$/i.test(name ?? "")) reading.strays.push({ name, pointer });
  }
}

/** True if the object is a call or the definition of a tool, whose insides are then no calls of their own. */
function noteCall(value: JsonObject, pointer: string, reading: Reading): boolean {
  const inner = isObject(value.function) ? value.function : value;
  const toolName = toName(
    value.toolName ?? value.tool_name ?? value.function_name ?? value.recipient_name ?? value.tool ?? value.function,
  );
  const name = toolName ?? toName(inner.name ?? value.action);
  const given = inner.arguments ?? inner.args ?? inner.input ?? value.tool_input ?? value.action_input;
  const callId = toName(value.tool_call_id ?? value.toolCallId ?? value.call_id ?? value.callId ?? value.tool_use_id);
  const isDefinition = "inputSchema" in inner || "input_schema" in inner || "properties" in toObject(inner.parameters);
  if (name !== undefined && given === undefined && (isDefinition || "description" in inner)) return true;
  const hasCallType = CALL_TYPE.test(toName(value.type ?? value.part_kind ?? value.event ?? value.kind) ?? "");
  const isResult = callId !== undefined && OTHERS_ROLE.test(toName(value.role ?? value.type) ?? "");
  const isCall = hasCallType || toolName !== undefined || (name !== undefined && given !== undefined);
  if (!isCall && !isResult) {
    const details = Object.values(inner).find(isObject);
    const isStep = name !== undefined && (details ?? value.type) !== undefined && !TOOLS_ON_OFFER.test(pointer);
    if (isStep) reading.strays.push({ name, arguments: details, pointer, isDoubtful: true });
    return false;
  }
  reading.strays.push({ id: callId ?? toName(value.id), name, arguments: parseEmbedded(given), pointer });
  return true;
}
