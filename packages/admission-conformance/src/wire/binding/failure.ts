import { isObject, type JsonObject, pointerTo, type Remark, sameJson, show } from "@crossfoot/core";
import { mustBe } from "../../check/values.js";

/** Why a binding does not hold. `pointer` is within the document that `source` names. */
export interface BindingFailure extends Remark {
  /** VATE's name for it, such as `INPUT_HASH_MISMATCH`. It is not a reason code. */
  cause: string;
  source: "receipt" | "request" | "original" | "effective" | "manifest";
}

/** Carries the first failure out of the checks. It never leaves this folder. */
export class Unbound extends Error {
  constructor(readonly failure: BindingFailure) {
    super(failure.message);
  }
}

export function attempt<T>(checks: () => T): { value: T; failure?: undefined } | { failure: BindingFailure } {
  try {
    return { value: checks() };
  } catch (error) {
    if (error instanceof Unbound) return { failure: error.failure };
    throw error;
  }
}

/** The demands that can be made of one document. Each throws `Unbound` if it is not met. */
export class Demands {
  constructor(private readonly source: BindingFailure["source"]) {}

  fail(cause: string, remark: Remark): never {
    throw new Unbound({ ...remark, cause, source: this.source });
  }

  that(holds: boolean, cause: string, pointer: string, actual: unknown, wanted: string): asserts holds {
    if (!holds) this.fail(cause, mustBe(pointer, actual, wanted));
  }

  /** `whose` names where the expected value comes from, as in "the request's". */
  equal(cause: string, pointer: string, actual: unknown, whose: string, expected: unknown): void {
    if (sameJson(actual, expected)) return;
    if (isObject(actual) && isObject(expected)) {
      for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)]))
        this.equal(cause, pointerTo(pointer, key), own(actual, key), whose, own(expected, key));
    }
    const wanted = expected === undefined ? `absent, like ${whose}` : `${whose}, ${show(expected)}`;
    this.fail(cause, { ...mustBe(pointer, actual, wanted), expected });
  }

  object(pointer: string, value: unknown): JsonObject {
    if (!isObject(value)) this.fail("SCHEMA_INVALID", mustBe(pointer, value, "an object"));
    return value;
  }

  /** An object with these keys and no others: a key that was ignored might have been a restriction. */
  closed(pointer: string, value: unknown, required: readonly string[], optional: readonly string[] = []): JsonObject {
    const object = this.object(pointer, value);
    const missing = required.find((key) => !Object.hasOwn(object, key));
    if (missing !== undefined) this.fail("SCHEMA_INVALID", { pointer, message: `${missing} is missing` });
    const extra = Object.keys(object).find((key) => !required.includes(key) && !optional.includes(key));
    if (extra === undefined) return object;
    const message = `request binding does not allow the key ${show(extra)} here`;
    return this.fail("SCHEMA_INVALID", { pointer: pointerTo(pointer, extra), message, atKey: true });
  }
}

function own(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
