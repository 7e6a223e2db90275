import { checkAny, type CheckOptions, type Finding } from "@crossfoot/core";
import { standard } from "../index.js";

export interface Checked {
  kind: string;
  findings: Finding[];
  wellFormed: boolean;
}

/** Faults of syntax and shape leave a record unfit to read; a wrong figure does not. */
export function isWellFormed(findings: readonly Finding[]): boolean {
  return !findings.some(({ rule, severity }) => severity === "error" && rule.startsWith("core/"));
}

/** Checks a value as whichever AAP record it is. */
export function checkAap(value: unknown, options?: Pick<CheckOptions, "now">): Checked {
  const { kind, findings } = checkAny(standard.kinds, value, options);
  return { kind, findings, wellFormed: isWellFormed(findings) };
}

/** The fields that have a value, for spreading into a record. */
export function present<T extends object>(fields: T): Partial<T> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;
}
