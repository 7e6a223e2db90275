import { LIMITS, type Remark, type RuleInfo } from "@crossfoot/core";
import type { SourceFile } from "./source-file.js";

/** Something wrong in a file. It becomes a line of a report file and a finding. */
export interface Fault extends Remark {
  rule: RuleInfo;
  file?: SourceFile | undefined;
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

export function unreadable(file: SourceFile, rule: RuleInfo): Fault {
  return { rule, file, pointer: "", message: `cannot use this file: ${file.problem}` };
}

/** The faults that fail their case or file, as a report file lists them. */
export function failuresOf(faults: readonly Fault[], escalates: Escalation): string[] {
  return faults.filter(({ rule }) => rule.severity === "error" || escalates(rule)).map(describeFault);
}

export function describeFault({ file, pointer, message }: Fault): string {
  return file ? `${message} (${file.path}${pointer && ` at ${pointer}`})` : message;
}
