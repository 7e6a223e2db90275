import { type Remark, show } from "@crossfoot/core";
import { isBlank } from "../../check/values.js";
import { caseCheck } from "../../check/rules/conformance.js";
import type { Entry } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import type { SourceFile } from "../source-file.js";

/** An `expect_*` flag that defaults to true. */
export function expects({ fields }: Entry, flag: string): boolean {
  return fields[flag] === undefined || !isBlank(fields[flag]);
}

/** A check as a message names it: `trust_checks[0]`. */
export function nameOf({ pointer }: Entry): string {
  return pointer
    .slice(1)
    .replace(/\/(\d+)/g, "[$1]")
    .replaceAll("/", ".");
}

interface Outcome {
  /** What the gate was asked about, such as "the proof". */
  subject: string;
  file: SourceFile;
  pointer?: string;
  refusal: (Remark & { reason: unknown }) | undefined;
}

/** Holds a gate's answer against a check that expects it to accept or not, and against any expected reason. */
export function unmetExpectation(
  check: Entry,
  toAccept: boolean,
  { subject, file, pointer = "", refusal }: Outcome,
): Fault[] {
  const { expected_failure_reason: reason } = check.fields;
  const reasonHolds = isBlank(reason) || refusal?.reason === reason;
  if (toAccept === !refusal && reasonHolds) return [];
  const expected = isBlank(reason) ? (toAccept ? "accepted" : "refused") : reason;
  const wanted = `${nameOf(check)} expects ${isBlank(reason) || toAccept ? `it to be ${toAccept ? "accepted" : "refused"}` : show(reason)}`;
  if (!refusal) {
    const message = `${subject} is accepted; ${toAccept ? `${nameOf(check)} expects the reason ${show(reason)}` : wanted}`;
    return faultsIn(file, caseCheck, { pointer, message, expected, actual: "accepted" });
  }
  const actual = refusal.reason ?? null;
  const message = `${subject} is refused with ${show(actual)} (${refusal.message}); ${wanted}`;
  return faultsIn(file, caseCheck, { pointer: refusal.pointer, message, expected, actual });
}
