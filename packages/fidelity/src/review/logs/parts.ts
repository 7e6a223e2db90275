// The parts of a message, as OpenAI, Anthropic, Gemini, Bedrock, the AI SDK, Pydantic AI and OpenTelemetry write them.
import { isObject, type JsonObject } from "@crossfoot/core";
import { parseArguments } from "@crossfoot/core/conversation";
import { type Execution, isFilled, type LoggedCall, toName, toObject, type ToolResult } from "./reading.js";

export type PartKind = "text" | "call" | "hosted-call" | "result" | "silent" | "unknown";

const KINDS: readonly [PartKind, RegExp][] = [
  ["text", /^(text|input_text|output_text|refusal|user-prompt|system-prompt)$/],
  ["result", /tool[_-](result|error|return)$|_call_(output|response|result)$|^(function_response|retry-prompt)$/],
  [
    "call",
    /^(function|custom|(builtin-)?tool-call|(function|(custom_|server_|invalid_)?tool)_call|(server_|mcp_)?tool_use)$/,
  ],
  ["call", /^mcp_approval_request$/],
  // These neither say nor do anything that is judged. Any other part of a reply may be a call.
  ["silent", /^(step-start|mcp_list_tools|mcp_approval_response|tool-approval-\w+|compaction|source.*|data-.*)$/],
  ["hosted-call", /_call$|^(tool-.+|dynamic-tool|tool_use)$/],
  ["silent", /thinking|reasoning|^(image|image_url|audio|video|file|blob|uri|document)$/i],
];

/** Gemini and Bedrock name a part by its one key. */
const KEYED_PARTS = {
  functionCall: "function_call",
  function_call: "function_call",
  toolUse: "function_call",
  functionResponse: "function_response",
  function_response: "function_response",
  toolResult: "function_response",
  inlineData: "blob",
  inline_data: "blob",
  reasoningContent: "reasoning",
};

/** The part with its `type`, whichever way its format gives that. */
export function normalisePart(part: JsonObject): JsonObject {
  if (isObject(part.toolInvocation)) return { ...part.toolInvocation, type: "dynamic-tool" };
  if (typeof part.type === "string") return part;
  if (typeof part.part_kind === "string") return { ...part, type: part.part_kind };
  for (const [key, type] of Object.entries(KEYED_PARTS)) {
    if (isObject(part[key])) return { ...part, [key]: undefined, ...part[key], type };
  }
  if (typeof part.text === "string") return { ...part, type: part.thought ? "thinking" : "text" };
  return "toolName" in part && !("output" in part || "result" in part) ? { ...part, type: "tool-call" } : part;
}

export function classifyPart({ type, tool_name: tool }: JsonObject): PartKind {
  if (type === "text" || (type === "retry-prompt" && !tool)) return "text";
  return KINDS.find(([, pattern]) => typeof type === "string" && pattern.test(type))?.[0] ?? "unknown";
}

function readId(part: JsonObject): string | undefined {
  const id = part.call_id ?? part.callId ?? part.toolCallId ?? part.tool_call_id ?? part.tool_use_id ?? part.toolUseId;
  return toName(id ?? part.id);
}

function readName(part: JsonObject): string | undefined {
  return toName(part.name ?? part.toolName ?? part.tool_name ?? part.function);
}

/** Undefined if it has no name. */
export function readCall(part: JsonObject, pointer: string): LoggedCall | undefined {
  const inner = isObject(part.function) ? part.function : isObject(part.custom) ? part.custom : part;
  const name = readName(inner);
  if (name === undefined) return undefined;
  // A custom tool takes free text.
  const isCustom = part.type === "custom" || part.type === "custom_tool_call";
  const given = isCustom ? { input: inner.input } : (inner.arguments ?? inner.input ?? inner.args ?? undefined);
  return { id: readId(part), name, arguments: parseArguments(given ?? readServerArguments(part)), pointer };
}

function readServerArguments({ server_tool_call: details }: JsonObject): unknown {
  return isObject(details) ? (details.arguments ?? details) : undefined;
}

export function readResult(part: JsonObject, pointer: string): ToolResult {
  const { type, output, response, result, content, error, status, outcome } = part;
  let value = response ?? result ?? output ?? content ?? part.server_tool_call_response;
  const wrapper = toName(toObject(value).type) ?? "";
  // The AI SDK says in a wrapper what kind of output it is.
  if (/^(error-)?(text|json|content)$/.test(wrapper)) value = toObject(value).value ?? value;
  const failed =
    (part.is_error ?? part.isError) === true ||
    isFilled(error) ||
    [status, outcome, part.state].some((word) =>
      /^(error|failed|denied|output-(error|denied))$/.test(toName(word) ?? ""),
    ) ||
    /^(tool-error|retry-prompt)$/.test(toName(type) ?? "") ||
    /^(error-(text|json)|execution-denied)$|_tool_result_error$/.test(wrapper);
  return { role: "result", id: readId(part), name: readName(part), result: value, failed, pointer };
}

/** A call that holds its own result: a hosted tool of the Responses API, or a part of the AI SDK's UI messages. */
export function readHostedCall(part: JsonObject, pointer: string): Execution {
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
    pointer,
  };
}
