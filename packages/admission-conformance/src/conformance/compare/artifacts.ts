// The corpus files that a SUT result must cite under `artifacts`. The harness writes what is listed here.
import { type Remark, show } from "@crossfoot/core";
import { isUri } from "@crossfoot/core/formats";
import { digestOf } from "../../check/canonical/digest.js";
import { describeDifferences, sameValue } from "../../check/canonical/equal.js";
import type { EvidenceItem } from "../../check/decision.js";
import { looseResult, resultArtifacts } from "../../check/rules/jobs.js";
import type { FileReference } from "../../check/schema/index.js";
import { addIfNew, isText, listItems, mustBe, mustEqual } from "../../check/values.js";
import { type Check, type CorpusCase, PROOF_INPUTS, RECEIPT_NAMES } from "../corpus/case.js";
import { blame, type Fault, type MaybeRemark } from "../faults.js";
import type { SourceFile } from "../source-file.js";
import type { SutResult } from "./submission.js";

type Artifacts = NonNullable<SutResult["artifacts"]>;
/** Ties a context fixture to the request or receipt that it was judged for. */
type ContextBinding = NonNullable<Artifacts["verification_context"]>[number]["context_bindings"][number];
type Reference = Pick<FileReference, "uri" | "digest"> & { media_type?: string; context_bindings?: ContextBinding[] };
/** An item of one of the lists. */
type Entry = Reference & { case_artifact: string; kind?: string; role?: string };

export const RECEIPT_TYPES = {
  admission_receipt: "application/vate-admission-receipt+json",
  post_execution_receipt: "application/vate-post-execution-receipt+json",
};
const LISTS = ["verification_context", "proof_artifacts", "input_artifacts"] as const;

/** The `artifacts` of a right result. Where a case declares its inputs, that is exactly those. */
export function listDueArtifacts(corpusCase: CorpusCase): Artifacts {
  const cite = (name: string, media_type = "application/json"): FileReference => {
    const { path, rawDigest = digestOf(null) } = corpusCase.cited(name);
    return { uri: path, media_type, digest: rawDigest };
  };
  if (corpusCase.inputs.length > 0) {
    const input_artifacts = corpusCase.inputs.map(({ artifact, role, media_type }) => ({
      ...cite(artifact, media_type),
      ...{ case_artifact: artifact, role, uri: String(corpusCase.artifacts[artifact]) },
    }));
    return { input_artifacts };
  }
  const contexts = corpusCase.mapChecks("al2_context_checks", (check) => ({
    ...cite(check.artifact),
    ...{ case_artifact: check.artifact, kind: check.kind, context_bindings: listDueBindings(corpusCase, check) },
  }));
  const proofs = corpusCase.mapChecks("jose_checks", (check) =>
    PROOF_INPUTS.map((input) => ({
      ...cite(check[input]),
      case_artifact: check[input],
      kind: `jose_${input}` as const,
    })),
  );
  // Two checks may cite one file, and a repeated entry fails the case.
  const receipts = RECEIPT_NAMES.filter((name) => name in corpusCase.artifacts);
  return {
    ...Object.fromEntries(receipts.map((name) => [name, cite(name, RECEIPT_TYPES[name])])),
    ...(contexts.length > 0 && { verification_context: dropRepeats(contexts) }),
    ...(proofs.length > 0 && { proof_artifacts: dropRepeats(proofs) }),
  };
}

function listDueBindings(corpusCase: CorpusCase, { artifact, kind }: Check<"al2_context_checks">): ContextBinding[] {
  const { admission, request } = corpusCase;
  const bindFile = (role: "admission_receipt" | "admission_request"): ContextBinding[] => {
    const file = corpusCase.named(role);
    return file?.object ? [{ role, source_artifact: role, digest: file.rawDigest }] : [];
  };
  const bindField = (role: "transaction_id" | "runtime", block: string, value: unknown): ContextBinding[] =>
    isText(value) ? [{ role, source_artifact: "admission_receipt", path: `${block}.${role}`, value }] : [];
  const evidence_type = chooseEvidenceType(corpusCase.cited(artifact), kind);
  const bindEvidence = (source_artifact: string, field: string, items: unknown): ContextBinding[] =>
    listItems<EvidenceItem>(items).flatMap((item, index) =>
      evidence_type && item?.type === evidence_type
        ? { role: "evidence", source_artifact, path: `${field}[${index}]`, evidence_type, digest: digestOf(item) }
        : [],
    );
  return [
    ...bindFile("admission_receipt"),
    ...bindField("transaction_id", "request", admission?.request?.transaction_id),
    ...bindFile("admission_request"),
    ...(kind === "binding" ? bindField("runtime", "subject", admission?.subject?.runtime) : []),
    ...bindEvidence("admission_receipt", "evidence", admission?.evidence),
    ...bindEvidence("admission_request", "evidence_refs", request?.evidence_refs),
  ];
}

function chooseEvidenceType({ object: context }: SourceFile, kind: string): string | undefined {
  if (context?.source === "runtime_attestation" || context?.source === "status_bundle") return context.source;
  if (kind === "binding" && context?.binding === "runtime") return "runtime_attestation";
  return kind === "replay" ? "admission_request" : undefined;
}

/** Holds a result's `artifacts`, which stands at `at` in the file `results`, against those that are due. */
export function checkArtifacts(
  corpusCase: CorpusCase,
  results: SourceFile,
  artifacts: Artifacts | undefined,
  at: string,
): Fault[] {
  const due = listDueArtifacts(corpusCase);
  const fail = (remarks: MaybeRemark | MaybeRemark[]): Fault[] => blame(results, resultArtifacts, remarks);
  if (!artifacts)
    return fail(Object.keys(due).length > 0 && mustBe(at, artifacts, "an object that cites the case's files"));
  const checkReference = (given: Reference, expected: Reference, here: string): Fault[] => {
    const file = corpusCase.tree.open(expected.uri);
    const exact = (["uri", "media_type"] as const).map(
      (key) => due.input_artifacts && mustEqual(`${here}/${key}`, given[key], "the case's", expected[key]),
    );
    const loose = due.input_artifacts ? [] : warnOfUri(results, given, here, file.path);
    return [...fail([...exact, checkFileDigest(given, here, file)]), ...loose];
  };
  const ofReceipts = RECEIPT_NAMES.flatMap((name) => {
    const [given, expected, here] = [artifacts[name], due[name], `${at}/${name}`];
    if (given && expected) return checkReference(given, expected, here);
    return fail(expected && mustBe(here, given, "an object with uri, media_type and digest"));
  });
  const ofLists = LISTS.flatMap((list) => {
    const { pairs, remarks } = pairItems<Entry>(`${at}/${list}`, describeEntry, artifacts[list], due[list]);
    const ofEntries = pairs.flatMap(({ item, expected, pointer }) => {
      const ofBindings = fail(checkBindings(item, expected, `${pointer}/context_bindings`, corpusCase));
      if (expected) return [...checkReference(item, expected, pointer), ...ofBindings];
      const message = `${describeEntry(item)} is not in the case's sut_inputs`;
      return list === "input_artifacts" ? fail({ pointer, message }) : ofBindings;
    });
    return [...ofEntries, ...fail(remarks)];
  });
  return [...ofReceipts, ...ofLists];
}

/** Pairs the items of the list at `at` with those that are due, in any order. Remarks on a repeat and on a gap. */
function pairItems<T>(
  at: string,
  describe: (item: T) => string,
  given: readonly T[] = [],
  due: readonly T[] = [],
): { pairs: { item: T; expected: T | undefined; pointer: string }[]; remarks: Remark[] } {
  const [wanted, seen, remarks] = [new Map(due.map((one) => [describe(one), one])), new Set<string>(), [] as Remark[]];
  const pairs = given.flatMap((item, index) => {
    const [name, pointer] = [describe(item), `${at}/${index}`];
    if (addIfNew(seen, name)) return { item, expected: wanted.get(name), pointer };
    remarks.push({ pointer, message: `${name} is cited twice` });
    return [];
  });
  for (const [name, expected] of wanted)
    if (!seen.has(name)) remarks.push({ pointer: at, message: `this list does not cite ${name}`, expected });
  return { pairs, remarks };
}

function dropRepeats<T extends Entry>(entries: readonly T[]): T[] {
  return [...new Map(entries.map((one) => [describeEntry(one), one])).values()];
}

function describeEntry({ case_artifact: name, kind, role }: Entry): string {
  return `the case_artifact ${JSON.stringify(name)} as ${JSON.stringify(kind ?? role)}`;
}

function checkBindings(entry: Entry, due: Entry | undefined, at: string, { line }: CorpusCase): Remark[] {
  const describe = ({ role, source_artifact, path, evidence_type }: ContextBinding): string =>
    `the binding ${JSON.stringify({ role, source_artifact, path, evidence_type })}`;
  const { pairs, remarks } = pairItems(at, describe, entry.context_bindings, due?.context_bindings);
  const differences = pairs.flatMap(({ item, expected, pointer }) => {
    const [field, isSame] = expected?.digest ? (["digest", line.sameDigest] as const) : (["value", sameValue] as const);
    if (!expected || isSame(item[field], expected[field])) return [];
    return describeDifferences(expected[field], item[field], `${pointer}/${field}`, expected.source_artifact);
  });
  return [...remarks, ...differences];
}

/** A reference must give the digest of the file's bytes. */
export function checkFileDigest({ digest }: Reference, at: string, file: SourceFile): Remark | undefined {
  const [pointer, expected, actual] = [`${at}/digest/value`, file.rawDigest?.value ?? "", digest.value];
  if (!file.object) return { pointer, message: `the corpus's own file cannot be used: ${file.problem}` };
  if (actual === expected) return undefined;
  const slip = actual === file.digest.value ? "the digest of its canonical JSON" : "another digest";
  const message = `the bytes of ${file.path} have the digest ${expected}; this is ${slip}`;
  return { pointer, message, expected, actual };
}

/** A reference's `uri` should be a URI, or else a path to a file of the right name. */
export function warnOfUri(results: SourceFile, { uri }: Reference, at: string, path: string): Fault[] {
  const [given, due] = [uri, path].map((one) => one.split(/[/\\]/).at(-1));
  const message = `${show(uri)} is neither a URI nor a path to ${path}`;
  return blame(results, looseResult, given !== due && !isUri(uri) && { pointer: `${at}/uri`, message, actual: uri });
}
