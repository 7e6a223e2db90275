import { isObject } from "@crossfoot/core";
import { describeDifferences, sameValue } from "../../check/canonical/equal.js";
import { bundleChain } from "../../check/rules/jobs.js";
import type { BundleReport } from "../../check/schema/index.js";
import { isGiven, mustBe } from "../../check/values.js";
import { followPath } from "../../conformance/corpus/field-path.js";
import { blame, blameUnreadable, describeFault, type Fault, type MaybeRemark } from "../../conformance/faults.js";
import type { SourceFile } from "../../conformance/source-file.js";
import type { Line } from "../../conformance/versions/line.js";

/** A file of the bundle, and the name that its checks start with. */
export interface Member {
  label: string;
  file: SourceFile;
}

/** The named checks of a bundle report, and the faults behind those that fail. */
export class Checklist {
  readonly checks: BundleReport["checks"] = [];
  readonly faults: Fault[] = [];

  constructor(private readonly line: Line) {}

  /** Adds a check that passes if there are no `faults`. */
  add(name: string, faults: readonly Fault[], values: { expected?: unknown; actual?: unknown } = {}): void {
    const details = faults.length > 0 ? faults.map(describeFault).join("; ") : undefined;
    const given = Object.entries({ ...values, details }).filter(([, value]) => isGiven(value));
    this.checks.push({ name, pass: faults.length === 0, ...Object.fromEntries(given) });
    for (const fault of faults) this.faults.push(fault);
  }

  /** Adds a check that passes if nothing is remarked of `file`. */
  addRemarks(name: string, file: SourceFile | undefined, remarks: MaybeRemark | readonly MaybeRemark[]): void {
    this.add(name, blame(file, bundleChain, remarks));
  }

  /** Checks that the field at the dotted `path` of a member is `expected`, which comes from `source`. */
  equal({ label, file }: Member, path: string, expected: unknown, source: string, name = `${label}.${path}`): void {
    // The report does not repeat a long list.
    const values = Array.isArray(expected) ? {} : { expected, actual: followPath(file.object, path).value };
    this.add(name, this.compare(file, path, expected, source), values);
  }

  /** The fault that `equal` would find, without adding a check. */
  compare(file: SourceFile, path: string, expected: unknown, source: string): Fault[] {
    const keys = path.split(".");
    const actual = followPath(file.object, path).value;
    if ((keys.at(-1) === "digest" ? this.line.sameDigest : sameValue)(expected, actual)) return [];
    if (!file.object) return blameUnreadable(bundleChain, file);
    const [block = ""] = keys;
    // The same for every check within a block that is missing, so that it is told once.
    if (keys.length > 1 && !isObject(file.object[block]))
      return blame(file, bundleChain, mustBe(`/${block}`, file.object[block], "an object"));
    return blame(file, bundleChain, describeDifferences(expected, actual, `/${keys.join("/")}`, source)[0]);
  }
}
