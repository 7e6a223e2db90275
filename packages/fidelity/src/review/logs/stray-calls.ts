// The net under every reader. In what no reader took, a tool's name is a call unless it is shown to be harmless: it is
// offered, defined or a label, a word of a sentence, or a repeat of a call that was read. What says that it is a call
// counts whatever its tool.
import { isArray, isObject, type JsonObject, pointerTo, show } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { mayShareId, type TrackedCall } from "./call-tracker.js";
import type { ConversationLog, PastConversation } from "./conversation-builder.js";
import type { Context, Problem, Unread } from "./fragment.js";
import { findCallsInText, hasOnlyValuesOf } from "./text-calls.js";
import { createClassifier, parseEmbedded, pointInsideString, toName, toObject } from "./values.js";

/** How the rules cover a name: they give it in full, a glob matches it, or only `"*"` does. */
export type Coverage = "name" | "glob" | "*" | undefined;

const classifyKey = createClassifier<Context | "setting">([
  // Anthropic's usage counts under the second, even when there was no call.
  ["setting", /tool_?choice$|^server_tool_use$/i],
  [
    "calls",
    /(tool|function)s?[_-]?(call(s|ed)?|use[sd]?|invocations?)(_?names|\..*\.name|\.name)?$|^(calls|invocations)$/i,
  ],
  ["calls", /^(called|used)_?tools$/i],
  [
    "offer",
    /(^|\.|(available|allowed|enabled|active|expected|function|tool)_?)(tools|functions|definitions|declarations)\b/i,
  ],
  ["offer", /(tags|labels|topics|intents|categories|keywords|scopes|permissions|schema|tools?_?names)$/i],
  ["words", /(system(_?prompt|_?message)?|instructions?|template)$/i],
  ["draft", /prompts?$|^(reasoning|thinking)/i],
]);

/** The members of an object that say whether it is a call. */
type Field = "toolName" | "tool" | "name" | "arguments" | "parameters" | "result" | "callId" | "type" | "schema";

const classifyField = createClassifier<Field>([
  ["toolName", /^(toolName|recipient_name)$|(^|\.)(tool[._]|function_)name$/],
  ["tool", /^(tool|function|recipient)$/],
  ["name", /^(name|action)$/],
  ["arguments", /^(input|tool_input|action_input)$|(^|\.)(arguments|args)$/],
  // These also hold a definition's schema, and the settings of anything else.
  ["parameters", /^(parameters|params|kwargs)$/],
  ["result", /^(result|output|response)$/],
  ["callId", /^(tool_call_id|toolCallId|call_id|callId|tool_use_id)$/],
  ["type", /^(type|part_kind|event|kind)$/],
  ["schema", /^(input_?schema|(parameters_)?json_schema)$/i],
]);

const OBJECT_FIELDS: readonly Field[] = ["arguments", "parameters", "result", "schema"];
const CALL_TYPE = /(tool|function|mcp).?(call|use|invocation)$|_call$/i;
const OTHERS_ROLE = /^(system|developer|user|human|tool)$/;
/** As in `function_call: "auto"`. */
const SETTING = /^(auto|none|null|true|false|\d*)$/i;
const LONGEST_NAME = 200;
const MOST_HARMLESS_TEXTS = 200;

interface Suspect {
  name: string | undefined;
  id?: string | undefined;
  arguments?: unknown;
  /** The arguments are only some object beside the name, which may as well be its result or its statistics. */
  isGuessed?: boolean;
}

/** A suspect that repeats no call. Its pointer grows as the search returns. */
interface Stray {
  name: string | undefined;
  pointer: string;
}

export class StraySearch {
  private calls: readonly TrackedCall[] = [];
  /** By key, the last text that is harmless in any conversation. Spans repeat the same long definitions of tools. */
  private readonly harmlessTexts = new Map<string | undefined, unknown>();
  private hasLookedAtCalls = false;

  constructor(private readonly findCoverage: (name: string) => Coverage) {}

  findProblem({ calls, unread }: ConversationLog): Problem | undefined {
    this.calls = calls;
    for (const item of unread) {
      const { origin, pointer } = item;
      try {
        const stray = this.searchUnread(item);
        if (!stray) continue;
        const what = stray.name === undefined ? "a tool call" : `a call of ${show(stray.name)}`;
        const message = `this looks like ${what}, in a form or a place that is not read`;
        return { message, place: { origin, pointer: pointer + stray.pointer } };
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        return { message: "it is nested too deep to be searched for tool calls", place: { origin, pointer } };
      }
    }
    return undefined;
  }

  private searchUnread({ key, value, context }: Unread): Stray | undefined {
    if (key === undefined) return this.search(value, context);
    if (this.harmlessTexts.get(key) === value) return undefined;
    this.hasLookedAtCalls = false;
    const stray = this.searchMember(key, value, context);
    if (this.harmlessTexts.size === MOST_HARMLESS_TEXTS) this.harmlessTexts.clear();
    if (!(stray ?? this.hasLookedAtCalls) && typeof value === "string") this.harmlessTexts.set(key, value);
    return stray;
  }

  private search(value: unknown, context: Context): Stray | undefined {
    if (isArray(value)) return this.searchList(value, context);
    if (isObject(value)) return this.searchObject(value, context);
    if (typeof value !== "string" || context === "words") return undefined;
    const parsed = parseEmbedded(value);
    if (parsed !== value) return prefix(pointInsideString(""), this.search(parsed, context));
    if (context !== "calls") return this.searchText(value, context);
    const [name = "", given] = value.split("(");
    return SETTING.test(name) ? undefined : this.findUnlessRepeat({ name, arguments: given });
  }

  private searchMember(key: string, value: unknown, outer: Context): Stray | undefined {
    const context = outer === "draft" || outer === "dispatch" ? outer : (classifyKey(key) ?? outer);
    if (context === "setting") return undefined;
    const isKeyedCall = outer !== "offer" && isObject(value) && !isDefinition(value) && this.isTool(key);
    const isNamedTool =
      outer !== "offer" && typeof value === "string" && classifyField(key)?.startsWith("tool") && this.isTool(value);
    const stray =
      (isKeyedCall ? this.findUnlessRepeat({ name: key, arguments: value, isGuessed: true }) : undefined) ??
      (isNamedTool ? this.findUnlessRepeat({ name: value }) : undefined) ??
      this.search(value, context);
    return stray && prefix(pointerTo("", key), stray);
  }

  private searchList(list: readonly unknown[], context: Context): Stray | undefined {
    for (let index = 0; index < list.length; index++) {
      const [item, next] = [list[index], list[index + 1]];
      // A name before an object, as in ["pay", {…}], or alone.
      const given = index === 0 && isObject(next) ? next : undefined;
      const isName =
        typeof item === "string" && (given ? this.isTool(item) : context === "data" && this.cover(item) === "name");
      const stray = isName ? this.findUnlessRepeat({ name: item, arguments: given }) : this.search(item, context);
      if (stray) return prefix(`/${index}`, stray);
    }
    return undefined;
  }

  private searchObject(object: JsonObject, outer: Context): Stray | undefined {
    const fields = readFields(object);
    const name = toName(fields.toolName ?? fields.tool ?? fields.name);
    const [type, callId] = [toName(fields.type) ?? "", toName(fields.callId)];
    const given = parseEmbedded(fields.arguments ?? fields.parameters);
    const hasCallType = CALL_TYPE.test(type);
    const isOnOffer = outer === "offer" && fields.result === undefined;
    if (name !== undefined && fields.arguments === undefined && !hasCallType && isDefinition(object)) return undefined;

    const isDoubtful = outer === "draft" || outer === "dispatch";
    const isOthers = OTHERS_ROLE.test(toName(object.role) ?? type);
    const hasArguments = fields.arguments !== undefined && (fields.tool !== undefined || typeof given === "object");
    // Under a key for calls, only a message or a wrapper of other objects is not one itself.
    const isListed = outer === "calls" && !("role" in object) && (name !== undefined || isFlat(object));
    const saysSo = hasCallType || isListed || fields.toolName !== undefined || (isOthers && callId !== undefined);
    const isCall = (saysSo || (name !== undefined && hasArguments)) && !isDoubtful;
    const stray = isCall
      ? this.findUnlessRepeat({ name, id: callId ?? toName(object.id), arguments: given })
      : isOnOffer
        ? undefined
        : this.findNamedStep(object, name, given);
    if (stray) return stray;

    const context = isOthers || isCall ? "words" : object.role === "assistant" && !isDoubtful ? "reply" : outer;
    for (const key in object) {
      // A call's arguments and result are data, but it may list the calls that it led to.
      if (isCall && classifyField(key) !== undefined) continue;
      const inner = this.searchMember(key, object[key], context);
      if (inner) return inner;
    }
    return undefined;
  }

  /** An object that does not say that it is a call is one if it has a tool's name, or any word for one beside arguments. */
  private findNamedStep(object: JsonObject, name: string | undefined, given: unknown): Stray | undefined {
    const words = given === undefined ? [name] : [name, ...Object.values(object)];
    const tool = words.find((word): word is string => typeof word === "string" && this.isTool(word));
    if (tool === undefined) return undefined;
    const details = given ?? Object.values(object).find(isObject);
    return this.findUnlessRepeat({ name: tool, arguments: details, isGuessed: given === undefined });
  }

  private searchText(text: string, context: Context): Stray | undefined {
    for (const { name, source } of findCallsInText(text, context, (word) => this.isTool(word))) {
      this.hasLookedAtCalls = true;
      const cited = this.calls.filter(
        ({ id, call }) => source.includes(call.name) || (id !== undefined && source.includes(id)),
      );
      const values = cited.map(({ id, call }) => [id, call.name, call.arguments]);
      if (cited.length === 0 || !hasOnlyValuesOf(values, source)) return { name, pointer: "" };
    }
    return undefined;
  }

  private cover(name: string): Coverage {
    return name.length > LONGEST_NAME ? undefined : this.findCoverage(name);
  }

  /** `"*"` covers any word at all, so it counts only for one that the conversation shows to be a tool's name. */
  private isTool(name: string): boolean {
    const coverage = this.cover(name);
    if (coverage !== "*") return coverage !== undefined;
    this.hasLookedAtCalls = true;
    return this.calls.some(({ call }) => call.name === name);
  }

  private findUnlessRepeat(suspect: Suspect): Stray | undefined {
    this.hasLookedAtCalls = true;
    return this.calls.some((known) => isRepeat(suspect, known)) ? undefined : { name: suspect.name, pointer: "" };
  }
}

/** Without rules to name the tools, only what says that it is a call can be found. */
export function refuseMarkedStrays(conversation: PastConversation): PastConversation {
  const { log, problem } = conversation;
  const stray = log && problem === undefined && new StraySearch(() => undefined).findProblem(log);
  return stray ? { ...conversation, problem: stray.message, log: { ...log, problemPlace: stray.place } } : conversation;
}

function prefix(pointer: string, stray: Stray | undefined): Stray | undefined {
  return stray && { name: stray.name, pointer: pointer + stray.pointer };
}

/** OpenAI nests a call's name and arguments under `function`. */
function readFields(object: JsonObject): Partial<Record<Field, unknown>> {
  const fields = isObject(object.function) ? readFields(object.function) : {};
  for (const key in object) {
    const field = classifyField(key);
    if (field && object[key] && (typeof object[key] !== "object" || OBJECT_FIELDS.includes(field)))
      fields[field] ??= object[key];
  }
  return fields;
}

function isFlat(object: JsonObject): boolean {
  const values = Object.values(object);
  return values.length > 0 && values.every((value) => typeof value !== "object" || value === null);
}

function isDefinition(object: JsonObject): boolean {
  const { schema, parameters: given } = readFields(object);
  const parameters = toObject(given);
  if (schema !== undefined || "properties" in parameters) return true;
  const isDescribed = "description" in object || "description" in toObject(object.function);
  return isDescribed && (parameters.type === "object" || Object.values(parameters).every(isObject));
}

/** A suspect repeats a call if it has no value that the call lacks. */
function isRepeat({ name, id, arguments: given, isGuessed }: Suspect, known: TrackedCall): boolean {
  const { name: knownName, arguments: knownArguments } = known.call;
  if (name === undefined ? id === undefined || known.id !== id : !mayShareId(known, id)) return false;
  // A span's name often has a prefix, as in `tool.findOrder`.
  if (name !== undefined && name !== knownName && name.split(/[ .:/]/).at(-1) !== knownName) return false;
  if (given === undefined || knownArguments === undefined) return true;
  if (isGuessed && !Object.keys(toObject(given)).some((key) => key in toObject(knownArguments))) return true;
  if (isObject(given) && isObject(knownArguments)) return isPartOf(given, knownArguments);
  return hasOnlyValuesOf(knownArguments, typeof given === "string" ? given : stringifyJson(given));
}

/** Null is how SDKs write a value that was left out. */
function isPartOf(given: unknown, known: unknown): boolean {
  if (given === undefined || given === null || given === known) return true;
  if (isArray(given))
    return isArray(known) && given.length === known.length && given.every((item, at) => isPartOf(item, known[at]));
  if (isObject(given)) return isObject(known) && Object.keys(given).every((key) => isPartOf(given[key], known[key]));
  return toName(given) !== undefined && toName(given) === toName(known);
}
