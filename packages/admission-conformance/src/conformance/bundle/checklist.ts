import { isArray, isObject, pointerTo, show } from "@crossfoot/core";
import { dig, isGiven, mustBe } from "../../check/values.js";
import { bundleChain } from "../../check/rules/conformance.js";
import type { BundleReport } from "../../check/schema/index.js";
import { describeFault, type Fault, faultsIn, unreadable } from "../fault.js";
import { type Line, same } from "../lines/line.js";
import type { SourceFile } from "../source-file.js";

type Check = BundleReport["checks"][number];

/** A file of the bundle, and the name that its checks start with. */
export interface Member {
  label: string;
  file: SourceFile;
}

/** The named checks of a bundle report, and the faults behind those that fail. */
export class Checklist {
  readonly checks: Check[] = [];
  readonly faults: Fault[] = [];

  constructor(private readonly line: Line) {}

  /** Adds a check that passes if there are no `faults`. */
  add(
    name: string,
    faults: readonly Fault[],
    { expected, actual }: { expected?: unknown; actual?: unknown } = {},
  ): void {
    const pass = faults.length === 0;
    this.checks.push({
      name,
      pass,
      ...(isGiven(expected) && { expected }),
      ...(isGiven(actual) && { actual }),
      ...(!pass && { details: faults.map(describeFault).join("; ") }),
    });
    for (const fault of faults) this.faults.push(fault);
  }

  /** Checks that the field at the dotted `path` of a member is `expected`, which comes from `source`. */
  equal({ label, file }: Member, path: string, expected: unknown, source: string, name = `${label}.${path}`): void {
    const actual = dig(file.object, ...path.split("."));
    this.add(name, this.differences(file, path, expected, source), { expected, actual });
  }

  /** Likewise for a long list, which the report does not repeat. */
  equalList({ label, file }: Member, path: string, expected: unknown, source: string): void {
    this.add(`${label}.${path}`, this.differences(file, path, expected, source));
  }

  /** The faults that `equal` would find, without adding a check. */
  differences(file: SourceFile, path: string, expected: unknown, source: string): Fault[] {
    const { line } = this;
    const areSame = /(?:^|\.)digest$/.test(path) ? line.sameDigest : (a: unknown, b: unknown) => same(line, a, b);
    return areSame(expected, dig(file.object, ...path.split(".")))
      ? []
      : differenceFaults(file, path, expected, source, line);
  }
}

/** The same for every check within a block that is missing, so that it is told once. */
export function blockFaults(file: SourceFile, block: string): Fault[] {
  return faultsIn(file, bundleChain, mustBe(`/${block}`, file.object?.[block], "an object"));
}

/** Points at the first place where the field differs. */
function differenceFaults(file: SourceFile, path: string, wanted: unknown, source: string, line: Line): Fault[] {
  let [expected, actual] = [wanted, dig(file.object, ...path.split("."))];
  if (!file.object) return [unreadable(file, bundleChain)];
  const [block = "", inner] = path.split(".");
  if (inner && !isObject(file.object[block])) return blockFaults(file, block);
  let [pointer, owner] = [`/${path.replaceAll(".", "/")}`, ""];
  for (
    let key = firstDifference(expected, actual, line);
    key !== undefined;
    key = firstDifference(expected, actual, line)
  ) {
    [expected, actual, pointer] = [childOf(expected, key), childOf(actual, key), pointerTo(pointer, key)];
    const id = dig(expected, "case_id") ?? dig(expected, "path");
    if (typeof id === "string") owner = ` for ${id}`;
  }
  const word = (value: unknown): string => (value === undefined ? "absent" : show(value));
  const field = pointer
    .slice(1)
    .replace(/\/(\d+)/g, "[$1]")
    .replaceAll("/", ".");
  const message = `${field} is ${word(actual)}; going by ${source}, it should be ${word(expected)}${pointer.endsWith("/path") || pointer.endsWith("/case_id") ? "" : owner}`;
  return [{ rule: bundleChain, file, pointer, message, expected, actual }];
}

function firstDifference(a: unknown, b: unknown, line: Line): string | undefined {
  if (!(isArray(a) && isArray(b)) && !(isObject(a) && isObject(b))) return undefined;
  return [...Object.keys(a), ...Object.keys(b)].find((key) => !same(line, childOf(a, key), childOf(b, key)));
}

function childOf(value: unknown, key: string): unknown {
  return isArray(value) ? value[Number(key)] : dig(value, key);
}
