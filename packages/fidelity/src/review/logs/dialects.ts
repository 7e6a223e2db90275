// Rewrites the messages of LangChain, Pydantic AI and ShareGPT into the usual form, with a role and content.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { toList, toName, toObject } from "./reading.js";

const LANGCHAIN_TYPE = /^(human|ai|system|tool|function)(?:message(?:chunk)?)?$/i;

export interface Unwrapped {
  message: JsonObject;
  /** From the given value to the message's fields. */
  path: string;
}

/** Undefined if the value is a message in none of these formats. */
export function unwrapMessage(value: unknown): Unwrapped | undefined {
  if (isArray(value)) {
    const [role, content] = value;
    return value.length === 2 && typeof role === "string" ? { message: { role, content }, path: "" } : undefined;
  }
  if (!isObject(value)) return undefined;
  return unwrapLangChain(value) ?? unwrapPydantic(value) ?? unwrapShareGpt(value);
}

/** As `dumpd`, `messages_to_dict` or `model_dump` writes it. */
function unwrapLangChain(value: JsonObject): Unwrapped | undefined {
  const key = ["kwargs", "data"].find((one) => isObject(value[one]));
  const fields = key === undefined ? value : toObject(value[key]);
  const type = toName(value.lc ? toList(value.id).at(-1) : value.type);
  const role = toName(fields.role) ?? LANGCHAIN_TYPE.exec(type ?? "")?.[1];
  if (role === undefined || !("content" in fields || "tool_calls" in fields)) return undefined;
  return { message: { ...fields, role }, path: key === undefined ? "" : `/${key}` };
}

function unwrapPydantic(value: JsonObject): Unwrapped | undefined {
  if (!isArray(value.parts) || (value.kind !== "request" && value.kind !== "response")) return undefined;
  return { message: { ...value, role: value.kind === "request" ? "user" : "assistant" }, path: "" };
}

function unwrapShareGpt({ from: role, ...fields }: JsonObject): Unwrapped | undefined {
  return typeof role === "string" && "value" in fields ? { message: { ...fields, role }, path: "" } : undefined;
}
