import { defineKind, InputError, type Kind, type RuleContext, type Shape } from "@crossfoot/core";

/** The kind of a file that a job takes. `check` looks for what the shape cannot say, and all it reports is an error. */
export function inputKind<T>(
  name: string,
  title: string,
  shape: Shape<T>,
  check: (value: T, context: RuleContext) => void = () => undefined,
): Kind<T> {
  const summary = `A ${title} agrees with itself`;
  const explanation = "A job cannot start from a file whose parts contradict each other.";
  return defineKind({
    id: `fidelity-${name}`,
    title,
    shape,
    signature: [],
    rules: [{ id: `fidelity/${name}-file`, severity: "error", basis: "schema", summary, explanation, check }],
    checked: [],
    notChecked: [],
  });
}

/** For what a caller passes in: the value, or an `InputError` that names its first fault. */
export function usable<T>(kind: Kind<T>, value: unknown): T {
  const result = kind.check(value);
  if (result.ok) return result.value;
  const first = result.findings.find(({ severity }) => severity === "error");
  const place = first?.pointer ? ` at ${first.pointer}` : "";
  throw new InputError(`the ${kind.title} is not usable${place}: ${first?.message ?? ""}`);
}
