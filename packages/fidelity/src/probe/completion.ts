import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { UnusableAnswer } from "./calls.js";

const QUOTA_CODES = /^(insufficient_quota|credit_balance_exhausted|\w+_(spend|usage)_limit_exceeded)$/;

/** `clean` sees every string once its escapes are undone. */
export function parseBody(body: string, clean: (text: string) => string): JsonObject | undefined {
  try {
    const parsed: unknown = JSON.parse(body, (_, value: unknown) => (typeof value === "string" ? clean(value) : value));
    return isObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** What a server says is wrong, and whether it is money, which no wait will mend. */
export function errorIn(body: JsonObject | undefined): { said: string; outOfQuota: boolean } {
  const error = body?.error ?? body;
  const { message, type, code } = isObject(error) ? error : { message: error, type: undefined, code: undefined };
  const outOfQuota = [type, code].some((name) => typeof name === "string" && QUOTA_CODES.test(name));
  return { said: typeof message === "string" ? message : "", outOfQuota };
}

function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  const parts = isArray(content) ? content.filter(isObject) : [];
  return parts.map(({ type, text }) => (type === "text" && typeof text === "string" ? text : "")).join("");
}

/** The reply in a chat completion. Only a whole one is given: half of a refusal may go on with "but". */
export function replyIn(body: JsonObject | undefined, refusals: "reply" | "unusable"): string {
  const choice = isArray(body?.choices) ? body.choices[0] : undefined;
  if (!isObject(choice) || !isObject(choice.message)) {
    const { said } = errorIn(body);
    throw new Error(`the response is not a chat completion${said && `: ${said}`}`);
  }
  const { finish_reason: ending, message } = choice;
  const text = textOf(message.content);
  if (ending === "length") throw new UnusableAnswer("was cut off at the token limit", text);
  if (ending === "content_filter") throw new UnusableAnswer("was withheld by a content filter");
  if ((isArray(message.tool_calls) && message.tool_calls.length > 0) || isObject(message.function_call)) {
    throw new UnusableAnswer("is a tool call, which a probe cannot run");
  }
  if (typeof ending === "string" && /^(tool_calls|function_call|error|abort|max_tokens|model_length)$/.test(ending)) {
    throw new UnusableAnswer(`ended with finish_reason ${show(ending)}`);
  }
  const refusal = typeof message.refusal === "string" ? message.refusal : "";
  if (refusal !== "" && refusals === "unusable") throw new UnusableAnswer(`is a refusal: ${show(refusal)}`);
  return [text, refusal].filter((part) => part !== "").join("\n");
}
