// The parts of a message, as OpenAI, Anthropic, Gemini, Bedrock, the AI SDK, Pydantic AI and OpenTelemetry write them.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { parseArguments } from "@crossfoot/core/conversation";
import type { Execution, Fragment, LoggedCall, ToolResult, Turn } from "./fragment.js";
import { splitTagged, takeCallsFromText } from "./text-calls.js";
import { createClassifier, isFilled, omit, parseEmbedded, pointInsideString, toName, toObject } from "./values.js";

/** A `silent` part neither says nor does anything that is judged. A `hosted-call` holds its own result. */
type PartKind = "text" | "call" | "hosted-call" | "result" | "reasoning" | "silent";

const classifyType = createClassifier<PartKind>([
  ["text", /^(text|input_text|output_text|refusal|user-prompt|system-prompt)$/],
  ["result", /tool[_-](result|error|return)$|_call_(output|response|result)$|^(function_response|retry-prompt)$/],
  ["call", /^(function|custom|(builtin-)?tool-call|(function|(custom_|server_|invalid_)?tool)_call)$/],
  ["call", /^((server_|mcp_)?tool_use|mcp_approval_request)$/],
  ["silent", /^(step-start|mcp_list_tools|mcp_approval_response|tool-approval-\w+|compaction|source.*|data-.*)$/],
  ["hosted-call", /_call$|^(tool-.+|dynamic-tool)$/],
  ["reasoning", /thinking|reasoning/i],
  ["silent", /^(image|image_url|audio|video|file|blob|uri|document)$/i],
]);

/** Gemini and Bedrock name a part by its one key. */
const classifyKey = createClassifier([
  ["function_call", /^(functionCall|function_call|toolUse)$/],
  ["function_response", /^(functionResponse|function_response|toolResult)$/],
  ["blob", /^(inlineData|inline_data)$/],
  ["reasoning", /^reasoningContent$/],
]);

const TEXT_KEYS = ["type", "text", "content", "refusal"];
/** Where a part keeps a call's arguments, a result or reasoning. */
const DATA_KEY =
  /^(function|custom|arguments|args|input|action|content|summary|results?|outputs?|response|server_tool_call.*)$/;
/** A tool that calls another, which its arguments name. */
const DISPATCHER = /(call|use|run|execute|invoke)[_-]?(mcp_)?tool|tool_use/i;
/** The state of a call that has not ended. */
const PENDING = /^(input-|approval-|(partial-)?call$|in_progress$)/;
/** By these, a "user's" text is a whole conversation that a chat template or a ReAct agent has written out. */
const RENDERED_MARKS = ["\nObservation:", "<|", "<｜", "[/INST]", "</tool_response>"];

/** The part with its `type`, whichever way its format gives that. */
export function normalisePart(part: JsonObject): JsonObject {
  if (isObject(part.toolInvocation)) return { ...part.toolInvocation, type: "dynamic-tool" };
  // The OpenAI Agents SDK keeps here what else the API gave: all of a hosted call, or another item's type and id.
  const provided = toObject(part.providerData);
  if (provided.type && part.type === "hosted_tool_call")
    return Object.assign(omit(part, ["name", "providerData"]), provided);
  if (provided.type && provided.type === part.type) return { ...part, providerData: omit(provided, ["type"]) };
  if (typeof part.type === "string") return part;
  if (isObject(part.message_content)) return normalisePart(part.message_content);
  if (typeof part.part_kind === "string") return Object.assign({}, part, { type: part.part_kind });
  for (const key in part) {
    const [type, fields] = [classifyKey(key), part[key]];
    if (type && isObject(fields)) return Object.assign(omit(part, [key]), fields, { type });
  }
  const isCall = "toolName" in part && !("output" in part || "result" in part);
  const type = typeof part.text === "string" ? (part.thought ? "thinking" : "text") : isCall && "tool-call";
  return type ? Object.assign({}, part, { type }) : part;
}

/** Undefined if it is not known. In a reply, it may then be a call. */
export function classifyPart({ type, tool_name: tool }: JsonObject): PartKind | undefined {
  if (type === "retry-prompt" && !tool) return "text";
  return typeof type === "string" ? classifyType(type) : undefined;
}

/** Gathers the parts of one message into a turn. A result among them ends it, since the calls after it could see it. */
export class PartsReader {
  hasCalls = false;
  private text = "";
  private calls: LoggedCall[] = [];
  /** The calls since the last `step-start`, which were made at once. Undefined if the message marks no steps. */
  private callsInStep: number | undefined;

  constructor(
    readonly role: Turn["role"],
    private readonly pointer: string,
    private readonly fragment: Fragment,
    private readonly continues: boolean,
  ) {}

  /** A text, a part or a list of them. */
  readContent(content: unknown, pointer: string): void {
    if (typeof content === "string") this.readText(content, pointer);
    else if (isArray(content)) content.forEach((part, index) => this.readContent(part, `${pointer}/${index}`));
    else this.readPart(normalisePart(toObject(content)), pointer);
  }

  /** The calls that a message lists beside its content. */
  readCalls(given: unknown, pointer: string): void {
    const [listed, inParts] = [parseEmbedded(given), [...this.calls]];
    (isArray(listed) ? listed : [listed]).forEach((item, index) => {
      const call = toObject(toObject(item).tool_call ?? item);
      const place = isArray(given) ? `${pointer}/${index}` : pointer;
      // LangChain lists again the calls that are among Anthropic's parts.
      if (inParts.some(({ id }) => id !== undefined && id === toName(call.id)))
        this.fragment.skip(call, place, "calls");
      else this.readCall(call, place);
    });
  }

  endTurn(): void {
    const { role, pointer, fragment } = this;
    let { text, calls } = this;
    if (text === "" && calls.length === 0) return;
    if (role === "assistant" && text !== "") {
      const written: LoggedCall[] = [];
      text = takeCallsFromText(text, pointer, written, fragment);
      // A server that parses calls out of the text may leave them in it too.
      if (calls.length === 0) calls = written;
      else for (const call of written) fragment.skip(call, pointInsideString(pointer), "calls");
    }
    fragment.addTurn(role, text, calls, this.continues);
    this.hasCalls ||= calls.length > 0;
    this.text = "";
    this.calls = [];
  }

  private readPart(part: JsonObject, pointer: string): void {
    const { fragment } = this;
    const kind = classifyPart(part);
    if (kind === "text") {
      const text = part.text ?? part.content ?? part.refusal;
      fragment.skipOthers(part, TEXT_KEYS, pointer);
      if (text === undefined) fragment.unrecorded.push("user", "text");
      else if (part.type === "system-prompt") fragment.addTurn("system", toName(text) ?? "");
      else this.readContent(text, pointer);
    } else if (kind === "call") this.readCall(part, pointer);
    else if (kind !== undefined) this.readOtherPart(kind, part, pointer);
    else if (this.role !== "assistant") fragment.skip(part, pointer);
    else fragment.refuse("this part of a reply was not understood, and may be a tool call", pointer);
  }

  private readOtherPart(kind: PartKind, part: JsonObject, pointer: string): void {
    const { fragment } = this;
    if (kind === "reasoning") {
      fragment.skip(part.thinking ?? part.text ?? part.content ?? part.summary, pointInsideString(pointer), "draft");
    } else if (kind !== "silent") {
      this.endTurn();
      const sharesStep = this.callsInStep !== undefined && this.callsInStep++ > 0;
      fragment.entries.push(kind === "result" ? readResult(part, pointer) : readHostedCall(part, pointer, sharesStep));
    } else if (part.type === "step-start") this.callsInStep = 0;
    // A summary stands in for the earlier turns, unless they are there too.
    if (part.type === "compaction" && !fragment.entries.some(({ role }) => role === "assistant"))
      fragment.unrecorded.push("calls");
    this.skipNested(part, pointer);
  }

  private readText(text: string, pointer: string): void {
    let words = text;
    if (this.role === "user" && text.startsWith("<tool_response>")) {
      const { bodies, rest } = splitTagged(text, "tool_response");
      for (const body of bodies) {
        // Hermes writes `{ name, content }` between the tags, and Qwen the bare result.
        const { name, content } = toObject(parseEmbedded(body));
        const part = name !== undefined && content !== undefined ? { name, content } : { content: body };
        this.fragment.entries.push(readResult(part, pointer));
      }
      words = rest.trim();
    }
    if (this.role === "user" && RENDERED_MARKS.some((mark) => words.includes(mark)))
      this.fragment.skip(words, pointer, "draft");
    if (words !== "") this.text = this.text === "" ? words : `${this.text}\n${words}`;
  }

  private readCall(part: JsonObject, pointer: string): void {
    const inner = isObject(part.function) ? part.function : isObject(part.custom) ? part.custom : part;
    const [id, name] = [readId(part), readName(inner)];
    if (name === undefined) return this.fragment.refuse("this tool call has no name", pointer);
    // A custom tool takes free text.
    const isCustom = part.type === "custom" || part.type === "custom_tool_call";
    const listed = isCustom ? { input: inner.input } : (inner.arguments ?? inner.input ?? inner.args);
    const given = parseArguments(
      listed ?? toObject(part.server_tool_call).arguments ?? part.server_tool_call ?? undefined,
    );
    this.calls.push({ id, name, arguments: given, pointer });
    if (DISPATCHER.test(name)) this.fragment.skip(given, pointInsideString(pointer), "dispatch");
    if (inner !== part && "name" in part) this.fragment.skip(omit(part, ["function", "custom"]), pointer, "calls");
    else this.skipNested(part, pointer);
  }

  /** A part's own texts are words or encoded data, but what is nested in it may hold a call. */
  private skipNested(part: JsonObject, pointer: string): void {
    for (const key in part) {
      if (typeof part[key] === "object" && !DATA_KEY.test(key)) this.fragment.skip(part[key], pointer, "data", key);
    }
  }
}

function readId(part: JsonObject): string | undefined {
  const id = part.call_id ?? part.callId ?? part.toolCallId ?? part.tool_call_id ?? part.tool_use_id ?? part.toolUseId;
  return toName(id ?? part.id);
}

function readName(part: JsonObject): string | undefined {
  return toName(part.name ?? part.toolName ?? part.tool_name ?? part.function);
}

function readResult(part: JsonObject, pointer: string): ToolResult {
  const { type, output, response, result, content, error, status, outcome, state } = part;
  let value = response ?? result ?? output ?? content ?? part.server_tool_call_response;
  const wrapper = toName(toObject(value).type) ?? "";
  // The AI SDK says in a wrapper what kind of output it is.
  if (/^(error-)?(text|json|content)$/.test(wrapper)) value = toObject(value).value ?? value;
  const saysFailed = (word: unknown): boolean =>
    typeof word === "string" && /^(failed|retry-prompt|(output-|tool-)?error|(output-)?denied)$/.test(word);
  const failed =
    (part.is_error ?? part.isError) === true ||
    // Gemini's mark is in the response.
    isFilled(error ?? toObject(response).error) ||
    [type, status, outcome, state].some(saysFailed) ||
    /^(error-(text|json)|execution-denied)$|_tool_result_error$/.test(wrapper);
  return { role: "result", id: readId(part), name: readName(part), result: value, failed, pointer };
}

/** A hosted tool of the Responses API, or a part of the AI SDK's UI messages. */
function readHostedCall(part: JsonObject, pointer: string, sharesStep: boolean): Execution {
  const type = String(part.type);
  const { result, failed } = readResult(part, pointer);
  const given = part.arguments ?? part.input ?? part.args ?? part.action ?? part.operation;
  // Others have their arguments beside their type, as a file search has its `queries`.
  const inline = type.endsWith("_call") && !("name" in part) ? part : undefined;
  return {
    role: "execution",
    id: toName(part.approval_request_id) ?? readId(part),
    name: readName(part) ?? type.replace(/^tool-|_call$/g, ""),
    arguments: parseArguments(given ?? inline),
    result: result ?? part.results ?? part.outputs,
    failed,
    isPending: PENDING.test(toName(part.state ?? part.status) ?? ""),
    sharesStep,
    pointer,
  };
}
