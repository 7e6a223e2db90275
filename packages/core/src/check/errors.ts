import type { Finding } from "./finding.js";

const CODE = "CROSSFOOT_INPUT";

/** Why a job could not be done. Match on this, never on a message. Later releases may add reasons. */
export type ErrorReason =
  /** An option or argument is unknown, missing or out of range. */
  | "invalid-option"
  /** A file or value has the wrong content. `findings` say where, if it was checked as a record. */
  | "invalid-input"
  /** The input is of a version or kind that this release does not know. */
  | "unsupported"
  /** The input is past a stated limit. */
  | "too-large"
  | "not-found"
  /** A file cannot be read or written: permissions, a full disk. */
  | "file-access"
  /** The job would replace a file that must be kept. */
  | "would-overwrite"
  /** Something else holds or has changed what the job needs. */
  | "conflict"
  /** The user's module, command or endpoint cannot be started, or does not follow the protocol. */
  | "unusable-system"
  | "unreachable"
  /** A server refused the key. */
  | "unauthorized"
  /** A server's quota is spent, or it asks for too long a wait. */
  | "out-of-quota"
  | "interrupted";

export interface ErrorDetails {
  /** `invalid-input` by default. */
  reason?: ErrorReason;
  hint?: string;
  findings?: readonly Finding[];
  done?: readonly string[];
  cause?: unknown;
}

/** A job cannot be done with what it was given. The message names the cause and the place, and is fit to show. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code = CODE;
  readonly reason: ErrorReason;
  /** What to do next. */
  readonly hint: string | undefined;
  /** The faults of the input, where it was checked as a record. */
  readonly findings: readonly Finding[];
  /** What the job had already done, such as "added 1 record to ledger.jsonl". None of it is undone. */
  readonly done: readonly string[];

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.reason = details.reason ?? "invalid-input";
    this.hint = details.hint;
    this.findings = details.findings ?? [];
    this.done = details.done ?? [];
  }
}

/** The error for an option or argument that is unknown, missing or out of range. */
export function optionError(message: string, hint?: string): InputError {
  return new InputError(message, { reason: "invalid-option", hint });
}

/** Use this, not `instanceof`: a program may hold two copies of core. */
export function isInputError(error: unknown): error is InputError {
  return errorCode(error) === CODE;
}

/**
 * An `InputError` with some details replaced, for a caller that knows more. Any other error is returned as it is.
 *
 * @example throw amendError(error, { done: [`added 1 record to ${ledger}`] });
 */
export function amendError(error: unknown, details: ErrorDetails): unknown {
  if (!isInputError(error)) return error;
  const { message, reason, hint, findings, done, cause } = error;
  return new InputError(message, { reason, hint, findings, done, cause, ...details });
}

/** The `code` of a thrown value, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  if (typeof error !== "object" || error === null || !("code" in error)) return undefined;
  return typeof error.code === "string" ? error.code : undefined;
}

/** The message of a thrown value, whatever was thrown. */
export function errorMessage(error: unknown): string {
  try {
    return error instanceof Error ? error.message : String(error);
  } catch {
    return "an unprintable value was thrown";
  }
}
