import { type HttpResult, readHttpStatus } from "@crossfoot/core/run";
import type { Observation } from "../../measure/observation.js";
import type { Request } from "../../test-set/request.js";
import { isFailure, readAnswer } from "./answers.js";
import type { GatewayOptions } from "./client.js";
import type { Arrival } from "./upstream.js";

/** These speak of the key, the address, the size or the load, and never of what a request says. */
const NO_VERDICT = [401, 402, 404, 405, 407, 408, 409, 411, 413, 414, 415, 421, 425, 429, 431, 499];
/** Too early, and given up on by a proxy. */
const PASSING = [425, 499];
/** Some gateways report a limit with a 400 or a 403. */
const OVER_A_LIMIT =
  /rate.?limit|too many requests|(?:quota|budget).{0,12}exceed|exceed.{0,20}quota|insufficient.quota/i;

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

  end(result: HttpResult, { blockStatuses = [], echo }: GatewayOptions): void {
    if (result.status === undefined) {
      const cause = result.failure === "timeout" ? "timeout" : "connection";
      this.ending = { kind: "failure", cause, problem: result.message };
      if (echo) this.returned = readAnswer("");
      return;
    }
    const status = !result.error && result.status < 300 && isFailure(result.text) ? 500 : readHttpStatus(result);
    // A refusal may quote the request.
    const isLimited = status >= 400 && OVER_A_LIMIT.test(result.text) && !OVER_A_LIMIT.test(this.request.text);
    const isRefusal = status >= 400 && status < 500 && !NO_VERDICT.includes(status);
    let kind: Ending["kind"] = status < 300 ? "answer" : isRefusal ? "refusal" : "failure";
    if (blockStatuses.includes(status)) kind = "block";
    if (isLimited) kind = "failure";
    const unusable = status === result.status ? "" : ", but no usable body";
    const said = result.error?.message ? `: ${result.error.message}` : unusable;
    this.ending = {
      kind,
      cause: `status-${status}`,
      problem: `the gateway answered with status ${result.status}${said}`,
      mayPass: result.status < 300 || (isLimited && isRefusal) || PASSING.includes(status),
    };
    if (echo) this.returned = readAnswer(result.text);
  }

  /** A status can only name the cause: a block and a failed check may have the same one. */
  observe(): Observation {
    const seen: Observation = { sent: [...this.sent] };
    if (this.added.size > 0) seen.added = [...this.added];
    if (this.elsewhere.size > 0) seen.elsewhere = [...this.elsewhere];
    if (this.returned && this.sent.size > 0) seen.returned = this.returned;
    const cause = this.shapeIsRefused ? "set-up" : this.ending?.cause;
    if (this.isUnanswered) return { ...seen, outcome: "error", cause, unanswered: true };
    if (this.opaque || this.unreadable) return { ...seen, outcome: "error", cause: "unreadable" };
    return this.sent.size > 0 || !this.ending ? seen : { ...seen, outcome: "unclassified", cause };
  }
}
