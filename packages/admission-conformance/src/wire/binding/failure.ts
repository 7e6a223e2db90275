// Request binding stops at the first failure, so its checks throw. The exception never passes `attempt`.
import { type Remark, sameJson, type Shape } from "@crossfoot/core";
import { describeDifferences } from "../../check/canonical/equal.js";
import { mustBe, readShape } from "../../check/values.js";

export type DocumentName = "receipt" | "request" | "original" | "effective";

/** Why a binding does not hold. `pointer` is within the document that `source` names. */
export interface BindingFailure<Source = DocumentName> extends Remark {
  /** VATE's name for it, such as `INPUT_HASH_MISMATCH`. It is not a reason code. */
  cause: string;
  source: Source;
}

class BindingError extends Error {
  constructor(readonly failure: BindingFailure<unknown>) {
    super(failure.message);
  }
}

export function attempt<T, Source = DocumentName>(
  checks: () => T,
): { value: T; failure?: undefined } | { value?: undefined; failure: BindingFailure<Source> } {
  try {
    return { value: checks() };
  } catch (error) {
    if (error instanceof BindingError) return { failure: error.failure as BindingFailure<Source> };
    throw error;
  }
}

/** What can be expected of one document. Each method throws if its expectation is not met. */
export class Expectations<Source = DocumentName> {
  constructor(private readonly source: Source) {}

  fail(cause: string, remark: Remark): never {
    throw new BindingError({ ...remark, cause, source: this.source });
  }

  that(holds: boolean, cause: string, pointer: string, actual: unknown, wanted: string): asserts holds {
    if (!holds) this.fail(cause, mustBe(pointer, actual, wanted));
  }

  /** `origin` names where the expected value comes from, such as "the request". */
  equal(cause: string, pointer: string, actual: unknown, origin: string, expected: unknown): void {
    if (sameJson(actual, expected)) return;
    for (const difference of describeDifferences(expected, actual, pointer, origin)) this.fail(cause, difference);
  }

  /** `nameCause` gives the cause of a fault from its place. */
  shape<T>(
    shape: Shape<T>,
    value: unknown,
    at = "",
    nameCause: (pointer: string) => string = () => "SCHEMA_INVALID",
  ): T {
    for (const fault of readShape(shape, value, at).faults ?? []) this.fail(nameCause(fault.pointer), fault);
    return value as T;
  }
}
