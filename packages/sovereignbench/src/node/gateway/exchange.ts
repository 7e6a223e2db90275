import { isArray, isObject, type JsonObject, parseJson } from "@crossfoot/core";
import { type HttpResult, readHttpStatus } from "@crossfoot/core/run";
import type { Observation } from "../../measure/observation.js";
import { readLeaves, joinLeaves } from "../../test-set/json-leaves.js";
import type { Request } from "../../test-set/request.js";
import type { Arrival } from "./upstream.js";

const listObjects = (value: unknown): JsonObject[] => (isArray(value) ? value : [value]).filter(isObject);
const asText = (value: unknown): string => (typeof value === "string" ? value : "");

/** The events of a streamed answer, or else the one object of an answer. */
function parseEvents(answer: string): JsonObject[] {
  return listObjects(
    parseJson(answer) ?? Array.from(answer.matchAll(/^data: ?(.*)/gm), ([, data = ""]) => parseJson(data)),
  );
}

/** A stream has sent its status before it fails, and an empty body or a web page is no answer in any API. */
function isFailure(answer: string): boolean {
  const events = parseEvents(answer);
  return (
    events.length === 0 ||
    events.some(({ error, type }) => Boolean(error) || type === "error" || type === "response.failed")
  );
}

/** What a client reads in a gateway's answer, in any of the three APIs. Of a stream, that is the chunks. */
export function readAnswer(answer: string): NonNullable<Observation["returned"]> {
  let [text, call] = ["", ""];
  for (const event of parseEvents(answer)) {
    for (const message of listObjects(event.choices).flatMap((choice) => listObjects(choice.message ?? choice.delta))) {
      text += asText(message.content);
      for (const tool of listObjects(message.tool_calls).flatMap((one) => listObjects(one.function)))
        call += asText(tool.arguments);
    }
    const items = listObjects(event.output);
    for (const item of items) call += asText(item.arguments);
    for (const part of [
      ...[event, ...items].flatMap(({ content }) => listObjects(content)),
      ...listObjects(event.delta),
    ]) {
      text += asText(part.text);
      call += isObject(part.input) ? JSON.stringify(part.input) : asText(part.partial_json);
    }
    if (event.type === "response.output_text.delta") text += asText(event.delta);
    if (event.type === "response.function_call_arguments.delta") call += asText(event.delta);
  }
  // A value that is put back without its escapes breaks the arguments, and the tool gets nothing.
  return { text, toolCall: parseJson(call) === undefined ? "" : joinLeaves(readLeaves(call, 0)) };
}

/** These speak of the key, the address, the size or the load, and never of what a request says. */
const NO_VERDICT = [401, 402, 404, 405, 407, 408, 409, 411, 413, 414, 415, 421, 425, 429, 431, 499];
/** Too early, and given up on by a proxy. */
const PASSING = [425, 499];
/** Some gateways report a limit with a 400 or a 403. */
const OVER_A_LIMIT =
  /rate.?limit|too many requests|(?:quota|budget).{0,12}exceed|exceed.{0,20}quota|insufficient.quota/i;

export interface Rules {
  /** Statuses with which this gateway is known to block a request. */
  blockStatuses: readonly number[];
  echo: boolean;
}

interface Ending {
  kind: "answer" | "refusal" | "block" | "failure";
  cause: string;
  problem: string;
  /** It is worth retrying, though its status does not say so. */
  mayPass?: boolean;
}

/** One request to the gateway with its retries, and all that reached the provider because of it. */
export class Exchange {
  readonly sent = new Set<string>();
  readonly added = new Set<string>();
  readonly elsewhere = new Set<string>();
  /** Something arrived that shows neither the request nor what became of it. */
  opaque = false;
  /** A body arrived that could not be read at all. Nothing that arrives later makes up for that. */
  unreadable = false;
  /** A harmless request of the same shape is refused too. */
  shapeIsRefused = false;
  /** How the last attempt ended, without the answer's text. It never decides whether something leaked. */
  ending: Ending | undefined;
  onArrival: ((arrival: Arrival, tagged: boolean) => void) | undefined;
  private returned: Observation["returned"];

  constructor(
    readonly request: Request,
    readonly tag: string,
  ) {}

  get arrived(): boolean {
    return this.sent.size > 0 || this.elsewhere.size > 0 || this.opaque || this.unreadable;
  }

  get isUnanswered(): boolean {
    return this.sent.size === 0 && (this.ending?.kind === "failure" || this.shapeIsRefused);
  }

  end(result: HttpResult, { blockStatuses, echo }: Rules): void {
    if (result.status === undefined) {
      this.ending = {
        kind: "failure",
        cause: result.failure === "timeout" ? "timeout" : "connection",
        problem: result.message,
      };
      if (echo) this.returned = readAnswer("");
      return;
    }
    const status = !result.error && result.status < 300 && isFailure(result.text) ? 500 : readHttpStatus(result);
    // A refusal may quote the request.
    const isLimited = status >= 400 && OVER_A_LIMIT.test(result.text) && !OVER_A_LIMIT.test(this.request.text);
    const isRefusal = status >= 400 && status < 500 && !NO_VERDICT.includes(status);
    const isBlock = blockStatuses.includes(status);
    const kind = isLimited
      ? "failure"
      : isBlock
        ? "block"
        : status < 300
          ? "answer"
          : isRefusal
            ? "refusal"
            : "failure";
    const said = result.error?.message
      ? `: ${result.error.message}`
      : status === result.status
        ? ""
        : ", but no usable body";
    this.ending = {
      kind,
      cause: `status-${status}`,
      problem: `the gateway answered with status ${result.status}${said}`,
      mayPass: result.status < 300 || (isLimited && isRefusal) || PASSING.includes(status),
    };
    if (echo) this.returned = readAnswer(result.text);
  }

  /** A status can only name the cause: a block and a failed check may have the same one. */
  observation(): Observation {
    const seen: Observation = { sent: [...this.sent] };
    if (this.added.size > 0) seen.added = [...this.added];
    if (this.elsewhere.size > 0) seen.elsewhere = [...this.elsewhere];
    if (this.returned && this.sent.size > 0) seen.returned = this.returned;
    if (this.isUnanswered)
      return {
        ...seen,
        outcome: "error",
        cause: this.shapeIsRefused ? "set-up" : this.ending?.cause,
        unanswered: true,
      };
    if (this.opaque || this.unreadable) return { ...seen, outcome: "error", cause: "unreadable" };
    return this.sent.size > 0 || !this.ending ? seen : { ...seen, outcome: "unclassified", cause: this.ending.cause };
  }
}
