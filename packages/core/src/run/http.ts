import { errorCode, errorMessage } from "../check/errors.js";
import { option, type OptionsOf } from "../check/options.js";
import { createRedactor, decodePercents, toPublicAddress, type Redactor, requireValidHeaders } from "./address.js";
import { type ApiError, readApiError } from "./api-error.js";
import { timeoutError } from "./call-error.js";
import { retry, RETRY_OPTIONS, type Setback } from "./retry.js";
import { throwIfInterrupted } from "./time.js";

export interface HttpRequest {
  url: URL;
  /** POST by default. */
  method?: "POST" | "GET" | "DELETE";
  headers: Readonly<Record<string, string>>;
  body: string | Uint8Array;
  signal: AbortSignal;
}

export interface HttpResponse {
  status: number;
  header(name: string): string | undefined;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** Makes one request, and follows no redirect: that would take the data to an address that the user did not name. */
export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

/** Runs anywhere. On Node it ignores the proxy variables and gives up after 300 s, so use `nodeTransport` there. */
const fetchTransport: Transport = async ({ url, ...request }) => {
  const { status, headers, body } = await fetch(url, { method: "POST", ...request, redirect: "manual" });
  return { status, header: (name) => headers.get(name) ?? undefined, body: iterateStream(body) };
};

/** Safari cannot iterate a stream. */
async function* iterateStream(stream: ReadableStream<Uint8Array> | null): AsyncGenerator<Uint8Array, void> {
  const reader = stream?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) yield chunk.value;
}

export const HTTP_OPTIONS = {
  ...RETRY_OPTIONS,
  headers: option.typed<Readonly<Record<string, string>>>(option.object),
  /** For each attempt; two minutes by default. */
  timeoutMs: option.timeout,
  transport: option.typed<Transport>(option.callable),
};

export interface HttpOptions extends OptionsOf<typeof HTTP_OPTIONS> {
  /** Past this many bytes a response is dropped; 4 MiB by default. */
  largestBody?: number;
}

/** How one POST ended. */
export type HttpResult =
  | {
      status: number;
      text: string;
      /** Set unless the status is 2xx and the body names no error. */
      error: ApiError | undefined;
      /** Set if the same request may succeed later: a rate limit, an overload or a server error. */
      setback: Setback | undefined;
    }
  | {
      status?: undefined;
      /** `unreachable`: no connection was made, so nothing was sent. */
      failure: "timeout" | "connection" | "unreachable" | "too-large";
      message: string;
    };

/** A server that asks for a longer wait is not waited for. */
export const LONGEST_ASKED_WAIT_MS = 120_000;
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS/;

/** Posts JSON to one address, and retries what the providers say is worth retrying. */
export class HttpClient {
  /** The address for messages: without the parts that may be secret. */
  readonly name: string;
  /** The messages of results have been through it already. Their `text` has not. */
  readonly redactor: Redactor;
  private readonly url: URL;
  private readonly headers: Record<string, string>;

  constructor(
    url: URL,
    private readonly options: HttpOptions = {},
  ) {
    this.name = toPublicAddress(url);
    this.url = new URL(url.origin + url.pathname + url.search);
    this.headers = {
      "content-type": "application/json",
      ...toBasicAuth(url),
      ...requireValidHeaders(options.headers ?? {}),
    };
    this.redactor = createRedactor(url, this.headers);
  }

  /** The last attempt's result. Throws only when interrupted. */
  post(body: string, headers?: Readonly<Record<string, string>>): Promise<HttpResult> {
    return retry(() => this.postOnce(body, headers), toSetback, this.options);
  }

  /** One attempt, for a caller that does more around each, with `retry` and `toSetback`. */
  async postOnce(body: string, headers?: Readonly<Record<string, string>>): Promise<HttpResult> {
    const { timeoutMs = 120_000, transport = fetchTransport, largestBody = 4 * 2 ** 20, signal } = this.options;
    throwIfInterrupted(signal);
    const request = new AbortController();
    const abort = (): void => request.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      const allHeaders = { ...this.headers, ...headers };
      const response = await transport({ url: this.url, headers: allHeaders, body, signal: request.signal });
      const text = await readBody(response, largestBody);
      if (text !== undefined) return readResponse(response, text, this.redactor);
      abort();
      return { failure: "too-large", message: `the response is larger than ${largestBody / 2 ** 20} MiB` };
    } catch (error) {
      throwIfInterrupted(signal);
      if (request.signal.aborted) return { failure: "timeout", message: timeoutError(timeoutMs).message };
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      const code = errorCode(cause) ?? "";
      return {
        failure: NEVER_CONNECTED.test(code) ? "unreachable" : "connection",
        message: this.redactor.inError(errorMessage(cause)) || code,
      };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

export function toSetback(result: HttpResult): Setback | undefined {
  if (result.status === undefined) return result.failure === "too-large" ? undefined : { rateLimited: false };
  return (result.setback?.waitMs ?? 0) > LONGEST_ASKED_WAIT_MS ? undefined : result.setback;
}

/** The status that counts: under a 200, the one that the error in the body gives, or else a server error. */
export function readHttpStatus({ status, error }: { status: number; error: ApiError | undefined }): number {
  return error && status < 300 ? (error.status ?? 500) : status;
}

function readResponse(response: HttpResponse, text: string, { inError }: Redactor): HttpResult {
  const error = readApiError(response.status, text, inError);
  const status = readHttpStatus({ status: response.status, error });
  const passing = status === 408 || status === 409 || status === 429 || status >= 500;
  const worthRetrying = error && passing && !error.outOfQuota && response.header("x-should-retry") !== "false";
  const setback = worthRetrying
    ? { rateLimited: status === 429, waitMs: readAskedWait(response) ?? error.waitMs }
    : undefined;
  return { status: response.status, text, error, setback };
}

function readAskedWait(response: HttpResponse): number | undefined {
  const milliseconds = parseFloat(response.header("retry-after-ms") ?? "");
  const after = response.header("retry-after") ?? "";
  const waits = [milliseconds, after === "" ? NaN : Number(after) * 1000, Math.max(0, Date.parse(after) - Date.now())];
  return waits.find((wait) => wait >= 0);
}

export async function readBody({ body }: HttpResponse, largest: number): Promise<string | undefined> {
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for await (const chunk of body) {
    if ((size += chunk.length) > largest) return undefined;
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

function toBasicAuth({ username, password }: URL): Record<string, string> {
  const bytes = decodePercents(`${username}:${password}`);
  return bytes === ":" ? {} : { authorization: `Basic ${btoa(bytes)}` };
}
