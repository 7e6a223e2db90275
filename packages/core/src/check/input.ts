import type { CheckOptions } from "./check-options.js";
import { InputError } from "./errors.js";
import type { Finding } from "./finding.js";
import { defineKind, type Kind } from "./kind.js";
import type { Rule } from "./rule.js";
import type { Shape } from "./shape/schema.js";

/** The kind of an input that a job takes, such as a plan or a policy. Its rules look for what the shape cannot say. */
export function inputKind<T, const Id extends string>(
  id: Id,
  title: string,
  shape: Shape<T>,
  ...rules: Rule<T>[]
): Kind<T, Id> {
  return defineKind({ id, title, shape, signature: [], rules, checked: [], notChecked: [] });
}

/**
 * `value` as its kind's type. Otherwise throws an `InputError` that names the first fault and carries them all.
 * For a value that was read from a file, `usableValue` and `readRecord` add lines and columns.
 */
export function usable<T>(kind: Kind<T>, value: unknown, options?: CheckOptions): T {
  const result = kind.check(value, options);
  if (result.ok) return result.value;
  const first = result.findings.find(({ severity }) => severity === "error");
  const place = first?.pointer ? ` at ${first.pointer}` : "";
  throw unusableInput(`the ${kind.title} is not usable${place}: ${first?.message ?? ""}`, result.findings);
}

export function unusableInput(message: string, findings: readonly Finding[]): InputError {
  return new InputError(message, { findings: findings.filter(({ severity }) => severity !== "info") });
}
