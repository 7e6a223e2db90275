// The net under every reader. In what no reader took, a tool's name is a call unless it is shown to be harmless: it is
// offered, defined or a label, a word of a sentence, or a repeat of a call that was read. What says that it is a call
// counts whatever its tool.
import { isArray, isObject, type JsonObject, pointerTo, show } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { CallTracker, type TrackedCall } from "./call-tracker.js";
import type { ConversationLog, PastConversation } from "./conversation-builder.js";
import type { Context, Problem } from "./fragment.js";
import { findCallsInText, hasOnlyValuesOf, mayHaveCall } from "./text-calls.js";
import { createClassifier, isFilled, isPartOf, parseEmbedded, pointInsideString, toName, toObject } from "./values.js";

/** How the rules cover a name: they give it in full, a glob matches it, or only `"*"` does. */
export type Coverage = "name" | "glob" | "*" | undefined;

const classifyKey = createClassifier<Context | "setting">([
  // Anthropic's usage counts under the second, even when there was no call.
  ["setting", /tool_?choice$|^server_tool_use$/i],
  ["calls", /(tool|function)s?[_-]?(call(s|ed)?|use[sd]?|invocations?)(_?names|(\..*)?\.name)?$/i],
  ["calls", /^(calls|invocations|(called|used)_?tools)$/i],
  ["offer", /(^|\.|(available|allowed|enabled|active|expected|function)_?)(tools|functions)\b/i],
  ["labels", /(tags|labels|topics|intents|categories|keywords|scopes|permissions)$/i],
  ["offer", /(definitions|declarations|schema|tools?_?names)$/i],
  ["words", /((\b|_)system(_?prompt|_?message)?|instructions?|template)$/i],
  ["draft", /prompts?$|^(reasoning|thinking)/i],
]);

/** The members of an object that say whether it is a call. */
type Field = "toolName" | "tool" | "name" | "arguments" | "parameters" | "result" | "callId" | "type" | "schema";
type Fields = Partial<Record<Field, unknown>>;

const classifyField = createClassifier<Field>([
  ["toolName", /^(toolName|recipient_name)$|(^|\.)(tool[._]|function_)name$/],
  ["tool", /^(tool|function|recipient)$/],
  ["name", /^(name|action)$/],
  ["arguments", /^(tool_|action_)?input$|(^|\.|^tool_)(arguments|args)$/],
  // These also hold a definition's schema, and the settings of anything else.
  ["parameters", /^(parameters|params|kwargs)$/],
  ["result", /^(result|output|response)$/],
  ["callId", /^(tool_call_id|toolCallId|call_id|callId|tool_use_id)$/],
  ["type", /^(type|part_kind|event|kind)$/],
  ["schema", /^(input_?schema|(parameters_)?json_schema)$/i],
]);

const classifyRole = createClassifier<Context>([
  ["words", /^(system|developer|user|human|tool)$/],
  ["reply", /^assistant$/],
]);

const OBJECT_FIELDS: readonly Field[] = ["arguments", "parameters", "result", "schema"];
/** As in `function_call: "auto"`. */
const SETTING = /^(auto|none|null|true|false|\d*)$/i;
const LONGEST_NAME = 200;
const MOST_PARSED_TEXTS = 200;

interface PossibleCall {
  name: string | undefined;
  id?: string | undefined;
  arguments?: unknown;
  /** The arguments are only some object beside the name, which may as well be its result or its statistics. */
  isGuessed?: boolean;
  pointer: string;
}

/** Each method gives the first possible call that repeats no call. */
export class StraySearch {
  private tracker = new CallTracker();
  /** By key, the last JSON that was found in a string. Spans repeat the same long definitions of tools. */
  private readonly parsedTexts = new Map<string, { text: string; parsed: unknown }>();

  constructor(private readonly findCoverage: (name: string) => Coverage) {}

  findProblem({ tracker, unread }: ConversationLog): Problem | undefined {
    this.tracker = tracker;
    for (const { origin, pointer, key, value, context } of unread) {
      try {
        const stray =
          key === undefined ? this.search(value, pointer, context) : this.searchMember(key, value, pointer, context);
        if (!stray) continue;
        const what = stray.name === undefined ? "a tool call" : `a call of ${show(stray.name)}`;
        const message = `this looks like ${what}, in a form or a place that is not read`;
        return { message, place: { origin, pointer: stray.pointer } };
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        return { message: "it is nested too deep to be searched for tool calls", place: { origin, pointer } };
      }
    }
    return undefined;
  }

  private search(value: unknown, pointer: string, context: Context, key = ""): PossibleCall | undefined {
    if (isArray(value)) return this.searchList(value, pointer, context);
    if (isObject(value)) return this.searchObject(value, pointer, context);
    // A user or a tool may say any JSON, but JSON under a key such as `system` need not be a prompt at all.
    if (typeof value !== "string" || (context === "words" && classifyKey(key) !== "words")) return undefined;
    if (context !== "calls" && !mayHaveCall(value)) return undefined;
    const parsed = this.parse(key, value);
    if (parsed !== value) return this.search(parsed, pointInsideString(pointer), context);
    if (context === "words") return undefined;
    if (context !== "calls") return this.searchText(value, pointer, context);
    const [name = "", given] = value.split("(");
    return SETTING.test(name) ? undefined : this.keepUnlessRepeat({ name, arguments: given, pointer });
  }

  /** `"pay": {…}` and `"tool": "pay"` each name a tool by themselves. */
  private searchMember(key: string, value: unknown, holder: string, outer: Context): PossibleCall | undefined {
    const context = enter(outer, classifyKey(key));
    if (context === "setting" || !(typeof value === "string" || typeof value === "object")) return undefined;
    const pointer = pointerTo(holder, key);
    const name = isObject(value) ? key : classifyField(key)?.startsWith("tool") && toName(value);
    const isNamed = name && outer !== "offer" && this.isTool(name) && !isDefinition(toObject(value));
    const stray = isNamed
      ? this.keepUnlessRepeat({ name, arguments: toObject(value), isGuessed: true, pointer })
      : undefined;
    return stray ?? this.search(value, pointer, context, key);
  }

  /** A name counts before an object, as in `["pay", {…}]`. Alone, it counts in a list that is not known. */
  private searchList(list: readonly unknown[], holder: string, context: Context): PossibleCall | undefined {
    for (let index = 0; index < list.length; index++) {
      const [item, pointer] = [list[index], `${holder}/${index}`];
      const given = index === 0 && isObject(list[1]) ? list[1] : undefined;
      const isName =
        typeof item === "string" && (given ? this.isTool(item) : context === "data" && this.cover(item) === "name");
      const stray = isName
        ? this.keepUnlessRepeat({ name: item, arguments: given, pointer })
        : this.search(item, pointer, context);
      if (stray) return stray;
    }
    return undefined;
  }

  private searchObject(object: JsonObject, pointer: string, context: Context): PossibleCall | undefined {
    const fields = readFields(object);
    const name = toName(fields.toolName ?? fields.tool ?? fields.name);
    if (name !== undefined && isDefinition(object, fields)) return this.searchNested(object, pointer, context);
    const given = parseEmbedded(fields.arguments ?? fields.parameters);
    const keepCall = (tool: string | undefined, id?: string): PossibleCall | undefined => {
      const details = given ?? Object.values(object).find((value) => isObject(value) && value !== fields.result);
      return this.keepUnlessRepeat({ name: tool, id, arguments: details, isGuessed: !given, pointer });
    };
    // What a tool passes on to another is that tool's own business, unless a rule is for it.
    if (isMarkedAsCall(object, fields, context) && (context !== "dispatch" || this.cover(name ?? ""))) {
      return keepCall(name, toName(fields.callId ?? object.id)) ?? this.searchNested(object, pointer, "data");
    }
    // Any other object is a call if a tool's name is its name, or stands anywhere beside arguments.
    const isOnOffer = context === "offer" && fields.result === undefined;
    const words = isOnOffer ? [] : given === undefined ? [name] : [name, ...Object.values(object)];
    const tool = words.find((word): word is string => typeof word === "string" && this.isTool(word));
    let stray = tool === undefined ? undefined : keepCall(tool);
    const speech = classifyRole(toName(object.role ?? fields.type) ?? "");
    for (const key in object) {
      const isSaid = typeof object[key] === "string" || key === "content" || key === "parts";
      stray ??= this.searchMember(key, object[key], pointer, enter(context, speech && (isSaid ? speech : "data")));
    }
    return stray;
  }

  /** What a call or a definition holds is data, but it may also list the calls that it led to. */
  private searchNested(object: JsonObject, pointer: string, context: Context): PossibleCall | undefined {
    let stray: PossibleCall | undefined;
    for (const key in object) {
      if (typeof object[key] === "object" && !classifyField(key))
        stray ??= this.searchMember(key, object[key], pointer, context);
    }
    return stray;
  }

  private searchText(text: string, pointer: string, context: Context): PossibleCall | undefined {
    for (const { name, source } of findCallsInText(text, context, this.isTool)) {
      const cited = this.tracker.calls.filter(
        ({ id, call }) => source.includes(call.name) || (id && source.includes(id)),
      );
      const values = cited.map(({ id, call }) => [id, call.name, call.arguments]);
      if (cited.length === 0 || !hasOnlyValuesOf(values, source)) return { name, pointer };
    }
    return undefined;
  }

  private parse(key: string, text: string): unknown {
    const last = this.parsedTexts.get(key);
    if (last?.text === text) return last.parsed;
    const parsed = parseEmbedded(text);
    if (this.parsedTexts.size === MOST_PARSED_TEXTS) this.parsedTexts.clear();
    this.parsedTexts.set(key, { text, parsed });
    return parsed;
  }

  private cover(name: string): Coverage {
    return name.length > LONGEST_NAME ? undefined : this.findCoverage(name);
  }

  /** `"*"` covers any word at all, so it counts only for one that is called, here or elsewhere in the conversation. */
  private readonly isTool = (word: string, isCalled = false): boolean => {
    const coverage = this.cover(word);
    if (coverage !== "*") return coverage !== undefined;
    return isCalled || this.tracker.calls.some(({ call }) => call.name === word);
  };

  private keepUnlessRepeat(possible: PossibleCall): PossibleCall | undefined {
    return this.tracker.listById(possible.id).some((known) => isRepeat(possible, known)) ? undefined : possible;
  }
}

/** Without rules to name the tools, only what says that it is a call can be found. */
export function refuseMarkedStrays(conversation: PastConversation): PastConversation {
  const { log, problem } = conversation;
  const stray = log && problem === undefined && new StraySearch(() => undefined).findProblem(log);
  return stray ? { ...conversation, problem: stray.message, log: { ...log, problemPlace: stray.place } } : conversation;
}

/** The context within a key or a message. Nothing in a draft is known to be harmless, but a reply in it is still one. */
function enter<Inner extends string>(outer: Context, inner: Inner | undefined): Context | Inner {
  const isKept = outer === "dispatch" || (outer === "draft" && inner !== "calls" && inner !== "reply");
  return isKept ? outer : (inner ?? outer);
}

/** OpenAI nests a call's name and arguments under `function`. */
function readFields(object: JsonObject): Fields {
  const fields = isObject(object.function) ? readFields(object.function) : {};
  for (const key in object) {
    const [field, value] = [classifyField(key), object[key]];
    if (field && value && (typeof value !== "object" || OBJECT_FIELDS.includes(field))) fields[field] ??= value;
  }
  return fields;
}

function isMarkedAsCall(object: JsonObject, fields: Fields, context: Context): boolean {
  const { toolName, tool, name, arguments: given, callId, type } = fields;
  if (toolName || hasCallType(fields) || (given && (tool ?? (name && typeof parseEmbedded(given) === "object"))))
    return true;
  // A tool's answer shows that there was a call.
  if (callId && classifyRole(toName(object.role ?? type) ?? "") === "words") return true;
  // Under a key for calls, only a message or a wrapper of other objects is not one itself.
  if (context !== "calls" || "role" in object || !isFilled(object)) return false;
  return Boolean(tool ?? name) || !Object.values(object).some((value) => value && typeof value === "object");
}

function hasCallType({ type }: Fields): boolean {
  return typeof type === "string" && /(tool|function|mcp).?(call|use|invocation)$|_call$/i.test(type);
}

function isDefinition(object: JsonObject, fields = readFields(object)): boolean {
  if ((fields.arguments ?? fields.result) !== undefined || hasCallType(fields)) return false;
  const parameters = toObject(fields.parameters);
  if (fields.schema !== undefined || "properties" in parameters) return true;
  if (!("description" in object || "description" in toObject(object.function))) return false;
  // Without parameters, any other member may be an argument.
  if (!fields.parameters) return Object.keys(object).every((key) => key === "description" || classifyField(key));
  return parameters.type === "object" || Object.values(parameters).every(isObject);
}

/** It repeats a known call if it has no value that this one lacks. */
function isRepeat({ name, id, arguments: given, isGuessed }: PossibleCall, known: TrackedCall): boolean {
  const { name: knownName, arguments: knownArguments } = known.call;
  if (name === undefined && (id === undefined || known.id !== id)) return false;
  // A span's name often has a prefix, as in `tool.findOrder`.
  if (name !== undefined && name !== knownName && name.split(/[ .:/]/).at(-1) !== knownName) return false;
  if (given === undefined || knownArguments === undefined) return true;
  if (isGuessed && !Object.keys(toObject(given)).some((key) => key in toObject(knownArguments))) return true;
  if (isObject(given) && isObject(knownArguments)) return isPartOf(given, knownArguments);
  return hasOnlyValuesOf(knownArguments, typeof given === "string" ? given : stringifyJson(given));
}
