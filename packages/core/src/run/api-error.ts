import { isArray, isObject, type JsonObject, parseJson } from "../check/json.js";

/** What a provider's error body says. */
export interface ApiError {
  message: string;
  /** The HTTP status that the body itself gives, as some providers do under a 200. */
  status: number | undefined;
  /** It is a matter of money, which no wait will fix. */
  outOfQuota: boolean;
  /** Gemini asks for a wait in the body, not in a header. */
  waitMs: number | undefined;
}

const QUOTA_CODES = /^(insufficient_quota|credit_balance_exhausted|billing_error|\w+_(spend|usage)_limit_exceeded)$/;
const STATUS_OF_CODE: Readonly<Record<string, number>> = {
  invalid_request_error: 400,
  context_length_exceeded: 400,
  authentication_error: 401,
  invalid_api_key: 401,
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
};
const LONGEST_MESSAGE = 300;

/** The error in a response, or undefined if it is a success whose body names none. */
export function readApiError(status: number, text: string, redact: (message: string) => string): ApiError | undefined {
  const succeeded = status >= 200 && status < 300;
  if (succeeded && !text.includes('"error"')) return undefined;
  const parsed = parseJson(text);
  // Gemini wraps its error in an array.
  const body = isArray(parsed) ? parsed[0] : parsed;
  const named = isObject(body) ? body.error : undefined;
  if (succeeded && !named) return undefined;
  const error = named ?? body;
  const fields: JsonObject = isObject(error) ? error : { message: error };
  const { message, detail, type, code, details } = fields;
  const names = [code, type].filter((name) => typeof name === "string");
  const stated = Number(code) >= 400 && Number(code) < 600 ? Number(code) : undefined;
  const said = message ?? detail ?? (parsed === undefined && !text.trimStart().startsWith("<") ? text : "");
  return {
    message: redact(typeof said === "string" ? said : JSON.stringify(said))
      .trim()
      .slice(0, LONGEST_MESSAGE),
    status: stated ?? names.map((name) => STATUS_OF_CODE[name]).find((one) => typeof one === "number"),
    outOfQuota: names.some((name) => QUOTA_CODES.test(name)),
    waitMs: readRetryDelay(details),
  };
}

function readRetryDelay(details: unknown): number | undefined {
  const delays = isArray(details) ? details.filter(isObject).map(({ retryDelay }) => retryDelay) : [];
  const delay = delays.find((one) => typeof one === "string" && /^\d+(\.\d+)?s$/.test(one));
  return typeof delay === "string" ? parseFloat(delay) * 1000 : undefined;
}
