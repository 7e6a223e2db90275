import { isObject, parseJson } from "@crossfoot/core";
import type { Tool, ToolCall } from "../../check/schema/index.js";

/** Many APIs give arguments as JSON in a string. Text that is not JSON is kept as it is. */
export function argumentsOf(given: unknown): unknown {
  if (typeof given !== "string") return given ?? {};
  return given.trim() === "" ? {} : (parseJson(given) ?? given);
}

export function resultOfCall(name: string, tools: readonly Tool[]): unknown {
  const tool = tools.find((one) => one.name === name);
  return tool ? (tool.result ?? "ok") : { error: "There is no such tool." };
}

/** As a person reads it: `issueRefund({"order":4471})`. */
export function describeCall({ name, arguments: given = {} }: ToolCall): string {
  return `${name}(${isObject(given) && Object.keys(given).length === 0 ? "" : JSON.stringify(given)})`;
}
