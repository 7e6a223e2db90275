// The way of a tools/call through the proxy: screen it, admit it, ask a person if need be, run it, and settle it.
import { errorMessage, isObject, type JsonObject } from "@crossfoot/core";
import { parseExactJson, parseSpelledJson, stringifyJson } from "@crossfoot/core/json";
import { digestOf, sha256Hex } from "../../check/canonical/digest.js";
import { dig, isText } from "../../check/values.js";
import type { Call } from "../guard/call.js";
import { ENVELOPE_META, RECEIPTS_META } from "../guard/envelope.js";
import type { Running, Stopped } from "../guard/gateway.js";
import { formatFailure, isDeclined } from "../guard/handler.js";
import { formatArguments } from "../guard/holds.js";
import type { CompiledLimits } from "./limits.js";
import {
  ERROR_CODES,
  formatError,
  formatMessage,
  isStateless,
  type Message,
  META,
  readMeta,
  type Request,
  type RequestId,
} from "./protocol.js";
import { type Screened, Screening } from "./screening.js";

export interface CallOptions {
  limits: CompiledLimits;
  admit: (call: Call) => Promise<Running | Stopped>;
  toClient: (text: string) => void;
  toServer: (text: string, message: Message) => void;
}

/** One request of the client's. */
interface Round {
  request: Request;
  text: string;
  cancellation: { aborted: boolean };
  /** The client said no to a question of the server's that may be about this call. */
  wasDeclined: boolean;
  /** While it waits for the server or a person. */
  waiting?: { for: "server" | "person"; resolve: (reply?: Reply) => void } | undefined;
}

interface Reply {
  message: Message;
  text: string;
}

/** A call that was answered with a question, and goes on in a later request. */
interface Suspended {
  screened: Screened;
  until: number;
  /** Of a call that is admitted, and whose server asked. Otherwise the proxy asked, for approval. */
  transactionId?: string;
}

const APPROVAL = "crossfoot/approval";
const LONGEST_SUSPENSION_MS = 15 * 60 * 1000;
const LONGEST_NAME = 256;

export class ToolCalls {
  /** What the client said of itself when it connected. */
  initializeParams: JsonObject | undefined;
  private readonly screening: Screening;
  private readonly rounds = new Map<RequestId, Round>();
  private readonly running = new Set<Promise<void>>();
  /** By the id of the proxy's own request for approval. */
  private readonly questions = new Map<unknown, Round>();
  /** By `identifyRound`. */
  private readonly suspended = new Map<string, Suspended[]>();

  constructor(private readonly options: CallOptions) {
    this.screening = new Screening(options.limits);
  }

  get isBusy(): boolean {
    return this.rounds.size > this.questions.size;
  }

  has(id: RequestId): boolean {
    return this.rounds.has(id);
  }

  start(request: Request, text: string): void {
    const { id, params } = request;
    const wasDeclined = isObject(params?.inputResponses) && Object.values(params.inputResponses).some(isDeclined);
    const round: Round = { request, text, cancellation: { aborted: false }, wasDeclined };
    this.rounds.set(id, round);
    const running = this.run(round)
      .catch((error: unknown) => formatError(id, ERROR_CODES.internal, errorMessage(error)))
      .then((response) => {
        this.rounds.delete(id);
        this.running.delete(running);
        if (response !== undefined && !round.cancellation.aborted) this.options.toClient(response);
      });
    this.running.add(running);
  }

  /** False if it is not the answer to a call. */
  takeResponse(id: RequestId, message: Message, text: string): boolean {
    const waiting = this.rounds.get(id)?.waiting;
    if (waiting?.for === "server") waiting.resolve({ message, text });
    return waiting?.for === "server";
  }

  /** Reads a client's answer to a question. False if that was the server's question, and not the proxy's. */
  takeAnswer(message: Message): boolean {
    this.questions.get(message.id)?.waiting?.resolve({ message, text: "" });
    if (typeof message.id === "string" && message.id.startsWith(APPROVAL)) return true;
    // A server's own request does not say which call it is about.
    if (isDeclined(message.result)) {
      for (const round of this.rounds.values()) round.wasDeclined ||= round.waiting?.for === "server";
    }
    return false;
  }

  /** True if the server has the call, and must be told. */
  cancel(id: RequestId): boolean {
    const round = this.rounds.get(id);
    const waiting = round?.waiting;
    if (round) round.cancellation.aborted = true;
    waiting?.resolve();
    return waiting?.for === "server";
  }

  async close(reason: string): Promise<void> {
    for (const [id, { cancellation }] of this.rounds) {
      if (!cancellation.aborted) this.options.toClient(formatError(id, ERROR_CODES.internal, reason));
      this.cancel(id);
    }
    await Promise.all(this.running);
  }

  /** Gives the response for the client, once the call's receipts are stored. */
  private async run(round: Round): Promise<string | undefined> {
    const { request } = round;
    const { name } = request.params ?? {};
    if (!request.params || !isName(name)) {
      return formatError(request.id, ERROR_CODES.params, "a call needs the name of a tool");
    }
    const earlier = this.resume(request);
    const screened = earlier?.screened ?? this.screening.screen(name, request.params, round.text);
    const isAnswered = earlier !== undefined && earlier.transactionId === undefined;
    const approval = dig(request.params, "inputResponses", APPROVAL);
    if (isAnswered) round.text = withoutApproval(round.text);
    const transactionId = earlier?.transactionId;
    let call = await this.admit(round, screened, {
      transactionId,
      answer: isAnswered ? toAnswer(approval) : undefined,
    });

    if (!call.ok && call.holdId !== undefined && this.canAsk(request)) {
      const question = { method: "elicitation/create", params: describeQuestion(request, call) };
      if (isStateless(request)) {
        const requestState = `${APPROVAL}/${crypto.randomUUID()}`;
        this.suspend(request, requestState, { screened });
        const result = { resultType: "input_required", inputRequests: { [APPROVAL]: question }, requestState };
        return formatMessage({ id: request.id, result });
      }
      call = await this.admit(round, screened, { answer: toAnswer(await this.ask(round, question)) });
    }
    if (call.ok) return this.forward(round, screened, call);
    const denial = formatDenial(request, call);
    screened.remember(denial);
    return denial;
  }

  private admit(
    round: Round,
    screened: Screened,
    more: Pick<Call, "transactionId" | "answer">,
  ): Promise<Running | Stopped> {
    const { tool, readArguments, denial } = screened;
    const name = dig(readMeta(round.request, META.client) ?? this.initializeParams?.clientInfo, "name");
    const client = { actor: `mcp-client:${isName(name) ? name : "unnamed"}` };
    const envelope = readMeta(round.request, ENVELOPE_META);
    const [isLaterRound, signal] = [more.transactionId !== undefined, round.cancellation];
    return this.options.admit({ tool, readArguments, denial, client, envelope, isLaterRound, signal, ...more });
  }

  private async forward(round: Round, screened: Screened, call: Running): Promise<string | undefined> {
    const { request, cancellation } = round;
    if (cancellation.aborted) {
      await call.finish({ effect: "none" });
      screened.remember("");
      return undefined;
    }
    const reply = await wait(round, "server", () => this.options.toServer(round.text, request));
    const result = reply?.message.result;
    if (dig(result, "resultType") === "input_required") {
      await call.pause({ mayHaveActed: true });
      this.suspend(request, dig(result, "requestState"), { screened, transactionId: call.request.transaction_id });
    } else {
      // An error does not show that nothing happened, so its amount stays reserved until a person settles it.
      const effect = hasSucceeded(result) && !round.wasDeclined ? "done" : "unknown";
      await call.finish({ effect, outputHash: reply && hashOutput(reply.text) });
      screened.remember(reply?.text);
    }
    return reply?.text;
  }

  private canAsk(request: Request): boolean {
    const elicitation = dig(readMeta(request, META.capabilities) ?? this.initializeParams?.capabilities, "elicitation");
    return isObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
  }

  private async ask(round: Round, question: Message): Promise<unknown> {
    if (round.cancellation.aborted) return undefined;
    const id = `${APPROVAL}/${crypto.randomUUID()}`;
    this.questions.set(id, round);
    const reply = await wait(round, "person", () => this.options.toClient(formatMessage({ id, ...question })));
    this.questions.delete(id);
    if (!reply) this.options.toClient(formatMessage({ method: "notifications/cancelled", params: { requestId: id } }));
    return reply?.message.result;
  }

  private suspend(request: Request, state: unknown, call: Omit<Suspended, "until">): void {
    const now = Date.now();
    for (const [key, calls] of this.suspended) {
      if (calls.some(({ until }) => until > now)) continue;
      this.suspended.delete(key);
      for (const { screened } of calls) screened.remember("");
    }
    const key = identifyRound(request, state);
    this.suspended.set(key, [...(this.suspended.get(key) ?? []), { ...call, until: now + LONGEST_SUSPENSION_MS }]);
  }

  /** Each question can be answered once, and only for the same tool and arguments. */
  private resume(request: Request): Suspended | undefined {
    const { requestState, inputResponses } = request.params ?? {};
    if (requestState === undefined && inputResponses === undefined) return undefined;
    const call = this.suspended.get(identifyRound(request, requestState))?.pop();
    return call && call.until > Date.now() ? call : undefined;
  }
}

function isName(value: unknown): value is string {
  return isText(value) && value.length <= LONGEST_NAME && !/\p{Surrogate}/u.test(value);
}

function wait(round: Round, whom: "server" | "person", send: () => void): Promise<Reply | undefined> {
  return new Promise((settle) => {
    const resolve = (reply?: Reply): void => {
      round.waiting = undefined;
      settle(reply);
    };
    round.waiting = { for: whom, resolve };
    send();
  });
}

/** The digest of all that a later round must repeat. */
function identifyRound({ params }: Request, state: unknown): string {
  return digestOf({ ...params, _meta: null, inputResponses: null, requestState: state ?? null }).value;
}

/** Of a response's result or error as canonical JSON, in which long integers are exact. */
function hashOutput(response: string): string {
  try {
    const { result, error } = parseSpelledJson(response) as Message;
    return digestOf(result ?? error ?? null).value;
  } catch {
    // It has no canonical form, as with 1e999.
    return sha256Hex(response);
  }
}

/** The server knows nothing of the proxy's question. */
function withoutApproval(text: string): string {
  const request = parseExactJson(text) as Request;
  return stringifyJson({
    ...request,
    params: { ...request.params, inputResponses: undefined, requestState: undefined },
  });
}

function toAnswer(result: unknown): Call["answer"] {
  return { approved: dig(result, "action") === "accept", method: "elicitation" };
}

/** A task has only been started. */
function hasSucceeded(result: unknown): boolean {
  return isObject(result) && !result.isError && !result.task && (result.resultType ?? "complete") === "complete";
}

function describeQuestion({ params }: Request, { receipts }: Stopped): JsonObject {
  const amount = dig(receipts?.admission, "request", "constraints", "max_amount");
  const price = isObject(amount) ? ` for ${String(amount.value)} ${String(amount.currency)}` : "";
  const message = `Allow ${String(params?.name)}${price}, with these arguments? ${formatArguments(params?.arguments ?? {})}`;
  return { message, requestedSchema: { type: "object", properties: {} } };
}

function formatDenial(request: Request, stopped: Stopped): string {
  const { why, holdId, receipts } = stopped;
  const summary =
    holdId === undefined
      ? stopped.summary
      : `it is held until a person approves it with "crossfoot vate approve ${holdId}". Tell the user, and make the same call again once they have`;
  // The client's own evidence asks for a signed approval, and this receipt is what the approver signs.
  const needsReceipt = why === "held" && holdId === undefined;
  const result = {
    content: [{ type: "text", text: formatFailure({ ...stopped, summary }) }],
    isError: true,
    ...(needsReceipt && { _meta: { [RECEIPTS_META]: receipts } }),
  };
  return formatMessage({
    id: request.id,
    result: isStateless(request) ? { ...result, resultType: "complete" } : result,
  });
}
