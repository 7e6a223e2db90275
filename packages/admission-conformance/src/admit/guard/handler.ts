// What a handler is told of its admission, and what it can say about how the call ended.
import { digestOf } from "../../check/canonical/digest.js";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import { dig } from "../../check/values.js";
import { checkPaid } from "./amount.js";
import type { Ending, Running, Stopped } from "./gateway.js";
import { UNCONFIRMED } from "./reservations.js";

export interface Admitted {
  /** The request as it was narrowed. Its `transaction_id` makes a good idempotency key. */
  request: AdmissionRequest;
  receipt: AdmissionReceipt;
  /** Says that nothing happened. Once the handler returns or throws, all that the call took goes back. */
  release(): void;
  /** Says that the call had its effect, whatever the handler then does. With `paid`, the rest of the amount goes back. */
  settle(paid?: string): void;
}

/** Why a caller gets no result. After `threw`, the handler has run. */
export type Failure = Pick<Stopped, "reasonCodes" | "summary"> & { why: Stopped["why"] | "threw" };

export class HandlerReport {
  /** What the handler has said, if anything. Its last word counts. */
  said: Ending | undefined;
  readonly admitted: Admitted;

  constructor({ request, receipt, effect }: Running) {
    this.admitted = {
      request,
      receipt,
      release: () => void (this.said = { effect: "none" }),
      settle: (paid) => {
        if (paid !== undefined) checkPaid(paid, effect);
        this.said = { effect: "done", paid };
      },
    };
  }

  /** An error does not prove that no money moved, so only the handler's own word releases a call. */
  conclude(hasSucceeded: boolean, outputHash?: string): Ending {
    return { ...(this.said ?? { effect: hasSucceeded ? "done" : "unknown" }), outputHash };
  }

  /** What the caller is told if the handler threw. */
  describeThrow(): Failure {
    if (this.said?.effect === "none")
      return { why: "threw", reasonCodes: ["NO_EFFECT"], summary: "the tool failed, and had no effect" };
    if (this.said)
      return {
        why: "threw",
        reasonCodes: ["FAILED_AFTER_EFFECT"],
        summary: "the tool had its effect, and then failed",
      };
    const summary = "the tool failed after it was started, and may or may not have had its effect";
    return { why: "threw", reasonCodes: [UNCONFIRMED], summary };
  }
}

/** Of an answer to MCP's elicitation. A tool that is told no mostly returns a plain "cancelled", which is no payment. */
export function isDeclined(answer: unknown): boolean {
  const action = dig(answer, "action");
  return action === "decline" || action === "cancel";
}

export function formatFailure({ why, reasonCodes, summary }: Failure): string {
  return `${why === "threw" ? "Failed" : "Not run"} (${reasonCodes.join(", ")}): ${summary}`;
}

/** The SHA-256 of a result's canonical JSON, as its caller will get it. Undefined for what has none. */
export function hashResult(result: unknown): string | undefined {
  try {
    return digestOf(JSON.parse(JSON.stringify(result))).value;
  } catch {
    return undefined;
  }
}
