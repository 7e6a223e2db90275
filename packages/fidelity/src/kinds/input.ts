import { defineKind, InputError, type Kind, type Rule, type Shape } from "@crossfoot/core";

/** The kind of a file that a job takes. Its rules look for what the shape cannot say. */
export function inputKind<T>(name: string, title: string, shape: Shape<T>, ...rules: Rule<T>[]): Kind<T> {
  return defineKind({ id: `fidelity-${name}`, title, shape, signature: [], rules, checked: [], notChecked: [] });
}

/** For what a caller passes in: the value, or an `InputError` that names its first fault. */
export function usable<T>(kind: Kind<T>, value: unknown): T {
  const result = kind.check(value);
  if (result.ok) return result.value;
  const first = result.findings.find(({ severity }) => severity === "error");
  const place = first?.pointer ? ` at ${first.pointer}` : "";
  throw new InputError(`the ${kind.title} is not usable${place}: ${first?.message ?? ""}`);
}
