import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { dig, isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import { caseCheck } from "../../check/rules/conformance.js";
import { type CorpusCase, type Entry, RECORD_NAMES } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import { type Field, fieldAt } from "../field-path.js";
import { type Line, same } from "../lines/line.js";
import type { SourceFile } from "../source-file.js";
import { expects, nameOf } from "./expectation.js";

type Reference = Field & { file: SourceFile };

const SNAPSHOT_SOURCES = ["admission_receipt", "a2a_metadata"];
const SNAPSHOT_REFERENCES = [{ artifact: "admission_receipt", path: "policy.policy_snapshot" }];
const SNAPSHOT_FIELDS = ["uri", "media_type", "digest"];

export function checkIntegrity(corpusCase: CorpusCase, faults: Fault[]): void {
  for (const check of corpusCase.block("integrity_checks", faults)) {
    const target = corpusCase.load(check, "artifact", faults);
    const pointer = `${check.pointer}/expected_digest/value`;
    const value = dig(check.fields, "expected_digest", "value");
    if (value === undefined) faults.push(...corpusCase.malformed(mustBe(pointer, value, "a SHA-256 digest")));
    else if (target)
      faults.push(
        ...digestFaults(check, target, { file: corpusCase.file, pointer, value }, target.digest.value, sameValue),
      );
  }
}

export function checkReferences(corpusCase: CorpusCase, faults: Fault[]): void {
  for (const check of corpusCase.block("artifact_reference_checks", faults)) {
    const target = corpusCase.load(check, "artifact", faults);
    if (!target) continue;
    for (const reference of referencesOf(corpusCase, check, [], RECORD_NAMES, faults)) {
      faults.push(...digestFaults(check, target, reference, target.digest, corpusCase.line.sameDigest));
    }
  }
}

export function checkPolicySnapshots(corpusCase: CorpusCase, faults: Fault[]): void {
  for (const check of corpusCase.block("policy_snapshot_checks", faults)) {
    const target = corpusCase.load(check, "artifact", faults);
    if (!target) continue;
    let first: JsonObject | undefined;
    for (const { file, pointer, value } of snapshotReferences(corpusCase, check, faults)) {
      const cited = { file, pointer: `${pointer}/digest`, value: value.digest };
      const wrong = digestFaults(check, target, cited, target.digest, corpusCase.line.sameDigest);
      faults.push(...wrong);
      if (first && wrong.length === 0) compareSnapshots(corpusCase, check, first, { file, pointer, value }, faults);
      first ??= value;
    }
  }
}

/** The objects that cite a check's policy snapshot. What is missing or no object goes to `faults`. */
export function snapshotReferences(
  corpusCase: CorpusCase,
  check: Entry,
  faults: Fault[],
): (Reference & { value: JsonObject })[] {
  return referencesOf(corpusCase, check, SNAPSHOT_REFERENCES, SNAPSHOT_SOURCES, faults).flatMap(
    ({ file, pointer, value }) => {
      if (isObject(value)) return { file, pointer, value };
      faults.push(...faultsIn(file, caseCheck, mustBe(pointer, value, "an object with a digest")));
      return [];
    },
  );
}

function compareSnapshots(
  corpusCase: CorpusCase,
  check: Entry,
  first: JsonObject,
  later: Reference,
  faults: Fault[],
): void {
  const { compare_fields: fields = SNAPSHOT_FIELDS } = check.fields;
  if (!isArray(fields)) {
    faults.push(...corpusCase.malformed(mustBe(`${check.pointer}/compare_fields`, fields, "an array")));
    return;
  }
  for (const field of fields.filter((name) => typeof name === "string")) {
    const [expected, actual] = [dig(first, field), dig(later.value, field)];
    const { line } = corpusCase;
    if (field === "digest" ? line.sameDigest(expected, actual) : same(line, expected, actual)) continue;
    const wanted = `as in the first reference of ${nameOf(check)}, ${show(expected ?? null)}`;
    faults.push(
      ...faultsIn(later.file, caseCheck, { ...mustBe(`${later.pointer}/${field}`, actual, wanted), expected }),
    );
  }
}

/** What each of a check's `reference_paths` leads to. Those that lead nowhere go to `faults`. */
function referencesOf(
  corpusCase: CorpusCase,
  check: Entry,
  usual: unknown,
  sources: readonly string[],
  faults: Fault[],
): Reference[] {
  const { reference_paths: listed = usual } = check.fields;
  const references: Reference[] = [];
  for (const { fields, pointer } of corpusCase.entries(listed, `${check.pointer}/reference_paths`, faults)) {
    const file = isOneOf(fields.artifact, sources) ? corpusCase.named(fields.artifact) : undefined;
    const field = fieldAt(file?.object, fields.path);
    if (file && field.value !== undefined) references.push({ ...field, file });
    else if (file) {
      const message = `there is no ${show(fields.path)} here, which ${nameOf(check)} needs`;
      faults.push(...faultsIn(file, caseCheck, { pointer: field.pointer, message }));
    } else {
      const present = sources.filter((name) => corpusCase.named(name));
      const at = `${pointer}/artifact`;
      faults.push(
        ...corpusCase.malformed(
          present.length > 0
            ? mustBeOneOf(at, fields.artifact, present)
            : mustBe(at, fields.artifact, "one of the case's records"),
        ),
      );
    }
  }
  return references;
}

function digestFaults(
  check: Entry,
  target: SourceFile,
  { file, pointer, value }: Reference,
  digest: unknown,
  areSame: Line["sameDigest"],
): Fault[] {
  const matches = areSame(value, digest);
  if (matches === expects(check, "expect_match")) return [];
  const message = matches
    ? `this digest matches ${target.path}; ${nameOf(check)} expects a mismatch`
    : `this digest is not that of ${target.path}, whose canonical JSON has sha-256 ${target.digest.value}; ${nameOf(check)} expects a match`;
  return faultsIn(file, caseCheck, { pointer, message, expected: matches ? undefined : digest, actual: value });
}
