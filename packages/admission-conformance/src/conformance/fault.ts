import { LIMITS, type Finding, type Remark, type RuleInfo } from "@crossfoot/core";
import type { SourceFile } from "./source-file.js";

/** Something wrong in a file. It becomes a line of a report file and a finding. */
export interface Fault extends Remark {
  rule: RuleInfo;
  file?: SourceFile | undefined;
  /** Its lines in a report file, if those are not its message. */
  reportedAs?: readonly string[];
  /** Set if it only follows from another fault, so that it is no finding. */
  reportOnly?: true;
  /** The named checks that a result lacks. */
  missingChecks?: readonly string[];
}

/** Whether a warning counts as a failure, as under `--strict`. */
export type Escalation = (rule: RuleInfo) => boolean;

type Remarks = Remark | undefined | readonly (Remark | undefined)[];

/** Takes a gate's refusal as well as a plain remark. */
export function faultsIn(file: SourceFile | undefined, rule: RuleInfo, remarks: Remarks): Fault[] {
  if (!remarks) return [];
  const given = "pointer" in remarks ? [remarks] : remarks.filter((remark) => remark !== undefined);
  return given.slice(0, LIMITS.faultsPerRecord).map((remark) => ({ ...remark, rule, file }));
}

/** The errors that checking a file as a kind of record found. */
export function errorsIn(file: SourceFile, rule: RuleInfo, findings: readonly Finding[]): Fault[] {
  const errors = findings.filter(({ severity }) => severity === "error");
  return faultsIn(
    file,
    rule,
    errors.map(({ pointer, message, expected, actual }) => ({ pointer, message, expected, actual })),
  );
}

export function unreadable(file: SourceFile, rule: RuleInfo): Fault {
  return { rule, file, pointer: "", message: `cannot use this file: ${file.problem}` };
}

/** The faults that fail their case or file, as a report file lists them. */
export function failuresOf(faults: readonly Fault[], escalates: Escalation): string[] {
  return faults
    .filter(({ rule }) => rule.severity === "error" || escalates(rule))
    .flatMap((fault) => fault.reportedAs ?? describeFault(fault));
}

export function describeFault({ file, pointer, message }: Fault): string {
  return file ? `${message} (${file.path}${pointer && ` at ${pointer}`})` : message;
}
