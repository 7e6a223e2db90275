// The paths by which a case's checks point into its records, such as `evidence[0].digest`.
import { isArray, isObject, pointerTo, show } from "@crossfoot/core";
import { caseCheck } from "../../check/rules/jobs.js";
import { describePointer, dig, mustBe } from "../../check/values.js";
import { blame, type Fault } from "../faults.js";
import type { SourceFile } from "../source-file.js";
import type { Check, CorpusCase } from "./case.js";

/** Where a path leads. If `value` is undefined the path leads nowhere, and `pointer` is as far as it got. */
export interface Field {
  value: unknown;
  pointer: string;
}

export type Reference = Field & { file: SourceFile };

const INDEXED = /^([^[]*)\[(.*)\]$/s;
const USUAL_SNAPSHOT = [{ artifact: "admission_receipt", path: "policy.policy_snapshot" }];

/** A negative index counts from the end. */
export function followPath(root: unknown, path: string): Field {
  let field: Field = { value: root, pointer: "" };
  const step = (key: string | number, value: unknown): void => {
    field = { value, pointer: value === undefined ? field.pointer : pointerTo(field.pointer, key) };
  };
  for (const part of path.split(".")) {
    const [, name = part, index] = INDEXED.exec(part) ?? [];
    if (name !== "" || index === undefined) step(name, dig(field.value, name));
    if (index === undefined) continue;
    const items = isArray(field.value) || typeof field.value === "string" ? field.value : [];
    const position = /^\s*[-+]?\d+\s*$/.test(index) ? Number(index) : NaN;
    const from = position < 0 ? position + items.length : position;
    step(from, items[from]);
  }
  return field;
}

export function blameMissingField({ file, pointer }: Reference, path: string, check: string): Fault[] {
  return blame(file, caseCheck, {
    pointer,
    message: `there is no ${show(path)} here, which ${describePointer(check)} needs`,
  });
}

/** What each of the `reference_paths` of the check at `at` leads to, and the faults of those that lead nowhere. */
export function followReferences(
  corpusCase: CorpusCase,
  paths: readonly { artifact: string; path: string }[],
  at: string,
): { references: Reference[]; faults: Fault[] } {
  const references: Reference[] = [];
  const faults = paths.flatMap(({ artifact, path }, index) => {
    const file = corpusCase.named(artifact);
    if (!file)
      return corpusCase.blame(mustBe(`${at}/reference_paths/${index}/artifact`, artifact, "one of the case's records"));
    const reference = { ...followPath(file.object, path), file };
    if (reference.value === undefined) return blameMissingField(reference, path, at);
    references.push(reference);
    return [];
  });
  return { references, faults };
}

/** Likewise for the objects that cite a policy snapshot. */
export function followSnapshots(
  corpusCase: CorpusCase,
  { reference_paths: paths }: Check<"policy_snapshot_checks">,
  at: string,
): { references: Reference[]; faults: Fault[] } {
  const { references, faults } = followReferences(corpusCase, paths ?? USUAL_SNAPSHOT, at);
  const misshapen = references.flatMap(({ file, pointer, value }) =>
    blame(file, caseCheck, !isObject(value) && mustBe(pointer, value, "an object with a digest")),
  );
  return { references: references.filter(({ value }) => isObject(value)), faults: [...faults, ...misshapen] };
}
