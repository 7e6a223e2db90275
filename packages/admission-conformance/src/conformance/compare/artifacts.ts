import { isArray, isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { dig, isGiven, isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import { resultArtifacts } from "../../check/rules/conformance.js";
import { uriWarnings } from "../blind-spots/results.js";
import { type Fault, faultsIn } from "../fault.js";
import type { Line } from "../lines/line.js";
import type { SourceFile } from "../source-file.js";
import { bindingFaults } from "./bindings.js";
import { fileDigestFaults, referenceFaults, textFaults } from "./references.js";
import { PROOF_INPUTS, type RequiredEntry, type Requirements } from "./requirements.js";

const LISTS = ["verification_context", "proof_artifacts"] as const;
const PROOF_KINDS = PROOF_INPUTS.map((input) => `jose_${input}`);

/** Faults of a result's `artifacts`, which stands at `at` in the SUT results. */
export function artifactFaults(
  results: SourceFile,
  artifacts: unknown,
  at: string,
  required: Requirements,
  line: Line,
): Fault[] {
  const errors = (remarks: Remark[]): Fault[] => faultsIn(results, resultArtifacts, remarks);
  if (required.receipts.length === 0 && LISTS.every((list) => required[list].length === 0)) return [];
  if (!isObject(artifacts)) return errors([mustBe(at, artifacts, "an object that cites the case's files")]);

  const receipts = required.receipts.flatMap(({ name, file }) => {
    const [reference, pointer] = [artifacts[name], `${at}/${name}`];
    const remarks = [...referenceFaults(reference, pointer), ...fileDigestFaults(reference, pointer, file)];
    return [...errors(remarks), ...uriWarnings(results, reference, pointer, file?.path)];
  });
  const lists = LISTS.flatMap((list) => {
    const [entries, pointer] = [artifacts[list], `${at}/${list}`];
    if (!isGiven(entries) && required[list].length === 0) return [];
    if (!isArray(entries)) return errors([mustBe(pointer, entries, "an array of references")]);
    const wanted = new Map(required[list].map((entry) => [keyOf(entry), entry]));
    const seen = new Set<string>();
    const faults = entries.flatMap((entry, index) => {
      const [key, here] = [keyOf(entry), `${pointer}/${index}`];
      if (!isObject(entry)) return errors([mustBe(here, entry, "an object")]);
      if (seen.size === seen.add(key).size)
        return errors([{ pointer: here, message: `${describe(entry)} is cited twice` }]);
      const match = wanted.get(key);
      return [
        ...errors(entryFaults(list, entry, here, match, line)),
        ...uriWarnings(results, entry, here, match?.file?.path),
      ];
    });
    const missing = [...wanted].filter(([key]) => !seen.has(key));
    return [
      ...faults,
      ...errors(missing.map(([, entry]) => ({ pointer, message: `${list} does not cite ${describe(entry)}` }))),
    ];
  });
  return [...receipts, ...lists];
}

function entryFaults(
  list: (typeof LISTS)[number],
  entry: JsonObject,
  at: string,
  match: RequiredEntry | undefined,
  line: Line,
): Remark[] {
  const common = [...textFaults(entry, at, "case_artifact"), ...(match ? fileDigestFaults(entry, at, match.file) : [])];
  if (list === "proof_artifacts") {
    const kind = isOneOf(entry.kind, PROOF_KINDS) ? [] : [mustBeOneOf(`${at}/kind`, entry.kind, PROOF_KINDS)];
    return [...referenceFaults(entry, at), ...kind, ...common];
  }
  const bindings = bindingFaults(entry.context_bindings, `${at}/context_bindings`, match?.context_bindings ?? [], line);
  return [...referenceFaults(entry, at, "optional"), ...textFaults(entry, at, "kind"), ...common, ...bindings];
}

function keyOf(entry: unknown): string {
  return JSON.stringify([dig(entry, "case_artifact"), dig(entry, "kind")]);
}

function describe(entry: unknown): string {
  return `the case_artifact ${show(dig(entry, "case_artifact"))} of kind ${show(dig(entry, "kind"))}`;
}
