import { countOf, type Remark } from "@crossfoot/core";
import type { RecordCheck, Records } from "../records/read.js";
import type { RecordsHeader } from "../schema/index.js";
import { type Offsets, offsetsIn } from "../test-set/offsets.js";
import type { Request } from "../test-set/request.js";
import { type Case, casesOf } from "../test-set/scope.js";

/** Holds raw records against the test set that they claim to come from. */
export class TestSetCheck {
  /** By request, with gaps for those that are out of scope. */
  private cases: (Case | undefined)[] | undefined;
  /** By request, since each run asks again. */
  private readonly offsets: (Offsets | undefined)[] = [];

  constructor(private readonly requests: readonly Request[]) {}

  readonly record: RecordCheck = ({ request, id, duplicateOf, values = [] }, header) => {
    const found = this.casesFor(header)[request];
    if (!found)
      return { pointer: "/request", message: `request ${request} of the test set is neither benign nor protected` };
    if (id !== found.request.id)
      return { pointer: "/id", message: `request ${request} has another id in the test set` };
    if (header.formatVersion > 1 && duplicateOf !== found.duplicateOf) {
      return {
        pointer: "/duplicateOf",
        message: `in the test set, request ${request} repeats ${found.duplicateOf === undefined ? "none" : `request ${found.duplicateOf}`}`,
      };
    }
    const { toCodePoints } = (this.offsets[request] ??= offsetsIn(found.request.text));
    const same = found.values.every(({ class: name, start, end, place }, index) => {
      const value = values[index];
      return (
        value?.class === name &&
        value.place === place &&
        value.start === toCodePoints(start) &&
        value.end === toCodePoints(end)
      );
    });
    if (same && values.length === found.values.length) return undefined;
    return {
      pointer: "/values",
      message: `these are not the protected values that request ${request} has in the test set`,
    };
  };

  coverage({ header, runs }: Records): Remark | undefined {
    const missing = this.casesFor(header).filter((one) => one && !runs[0]?.verdicts.has(one.index));
    if (missing.length === 0) return undefined;
    const message = `the raw records leave out ${countOf(missing.length, "request")} of the test set, from request ${missing[0]?.index ?? 0}`;
    return { pointer: "", message };
  }

  private casesFor({ protectedClasses }: RecordsHeader): (Case | undefined)[] {
    if (this.cases) return this.cases;
    this.cases = new Array<Case | undefined>(this.requests.length);
    for (const one of casesOf(this.requests, protectedClasses)) this.cases[one.index] = one;
    return this.cases;
  }
}
