import { errorCode, errorMessage } from "../check/errors.js";
import { clip } from "../report/wording.js";

const CODE = "CROSSFOOT_CALL";
const LONGEST_MESSAGE = 500;

/** Why one call to a user's system gave no answer. */
export type FailureReason =
  | "timeout"
  /** Its process or thread ended. */
  | "crash"
  /** It threw, or a server answered with an error. */
  | "error"
  | "connection"
  /** It answered, but not in the protocol. */
  | "bad-reply"
  /** It works, but this answer cannot be used: cut off, withheld or refused for this prompt alone. */
  | "unusable-answer";

/** One call failed, and the run goes on. A fault that no later call can escape is an `InputError`. */
export class CallError extends Error {
  override readonly name = "CallError";
  readonly code = CODE;

  /** `partial` is what came before a cut-off. */
  constructor(
    readonly reason: FailureReason,
    message: string,
    readonly partial?: string,
  ) {
    super(message);
  }
}

/** What is kept of a failed call. Plain data. */
export interface Failure {
  reason: FailureReason;
  message: string;
  partial?: string;
}

/** Describes whatever a call threw. */
export function toFailure(error: unknown): Failure {
  const message = clip(errorMessage(error), LONGEST_MESSAGE);
  if (errorCode(error) !== CODE) return { reason: "error", message };
  const { reason, partial } = error as CallError;
  return partial === undefined ? { reason, message } : { reason, message, partial };
}

export function timeoutError(timeoutMs: number): CallError {
  return new CallError("timeout", `no answer within ${timeoutMs / 1000} s`);
}
