import type { Finding } from "./finding.js";

const CODE = "CROSSFOOT_INPUT";

/** A job cannot be done with what it was given. The message names the cause and the place, and is fit to show. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code = CODE;
  /** What to do next. */
  readonly hint: string | undefined;
  /** The faults of the input, where it was checked as a record. */
  readonly findings: readonly Finding[];

  constructor(message: string, details: { hint?: string; findings?: readonly Finding[]; cause?: unknown } = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.hint = details.hint;
    this.findings = details.findings ?? [];
  }
}

/** Use this, not `instanceof`: a program may hold two copies of core. */
export function isInputError(error: unknown): error is InputError {
  return errorCode(error) === CODE;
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
