import { isArray, listOf, type Remark, show } from "@crossfoot/core";
import { dig, isText, mustBe } from "../../check/values.js";
import { bundleChain } from "../../check/rules/conformance.js";
import type { Corpus } from "../corpus/corpus.js";
import { INDEX_CANONICALIZATION, indexOf } from "../corpus/corpus-index.js";
import { type Fault, faultsIn } from "../fault.js";
import type { Bundle } from "./bundle.js";
import type { Checklist, Member } from "./checklist.js";
import { addReportChecks } from "./report-checks.js";

const CORPUS = "the corpus";

/** What the 2026-09 line adds to a bundle's digests: each file must agree with the corpus in what it says. */
export function addConsistencyChecks(list: Checklist, bundle: Bundle): void {
  const { corpus } = bundle;
  const ids = corpus.cases.map(({ id }) => id);
  addCorpusChecks(list, corpus, ids);
  const index = { label: "corpus_index", file: corpus.index };
  const conformance = { label: "conformance_report", file: bundle.conformanceReport };
  const implementation = { label: "implementation_report", file: bundle.implementationReport };
  addIndexChecks(list, corpus, index);
  addCoverageChecks(list, index, "cases", ids);
  addCoverageChecks(list, conformance, "cases", ids);
  addCoverageChecks(list, implementation, "case_results", ids);
  list.equal(conformance, "corpus.artifact_count", corpus.manifest.length, CORPUS);
  list.equal(implementation, "corpus.artifact_count", corpus.manifest.length, CORPUS);
  list.equal(implementation, "corpus.case_count", ids.length, CORPUS);
  addReportChecks(list, bundle, conformance, implementation);
}

function addCorpusChecks(list: Checklist, { cases, root, line }: Corpus, ids: readonly string[]): void {
  const unless = (holds: boolean, message: string): Fault[] =>
    holds ? [] : [{ rule: bundleChain, pointer: "", message }];
  const empty = unless(ids.length > 0, `there are no case files in ${root}/cases`);
  list.add("corpus.cases.directory", empty);
  list.add(
    "corpus.cases.envelope",
    cases.flatMap(({ faults }) => faults),
  );
  list.add("corpus.cases.non_empty", empty);
  list.add("corpus.cases.unique", unless(new Set(ids).size === ids.length, "two cases of the corpus have one id"));
  for (const one of cases.filter((each) => each.faults.length === 0 && each.block("al2_context_checks").length > 0))
    list.add(`al2_context.${one.id}.correspondence`, line.contextFaults(one));
}

function addIndexChecks(list: Checklist, corpus: Corpus, index: Member): void {
  const { version, profile, name, root, case_schema, digest_basis: basis, cases, summary } = indexOf(corpus);
  const digest_basis = { ...(basis as object), canonicalization: INDEX_CANONICALIZATION };
  const identity = Object.entries({ version, profile, name, root, case_schema, digest_basis });
  list.add(
    "corpus_index.identity",
    identity.flatMap(([key, value]) => list.differences(index.file, key, value, CORPUS)),
  );
  list.add("corpus_index.cases.entries", list.differences(index.file, "cases", cases, CORPUS));
  for (const [key, count] of Object.entries(summary)) list.equal(index, `summary.${key}`, count, CORPUS);
}

/** A list of cases must have each of the corpus's once, and no other. */
function addCoverageChecks(list: Checklist, { label, file }: Member, key: string, ids: readonly string[]): void {
  const entries = file.object?.[key];
  const listed = (isArray(entries) ? entries : []).map((entry) => dig(entry, "case_id"));
  const [seen, known] = [new Set<unknown>(), new Set<unknown>(ids)];
  const misshapen = isArray(entries)
    ? listed.map((id, index) =>
        isText(id) && seen.size < seen.add(id).size
          ? undefined
          : mustBe(`/${key}/${index}/case_id`, id, "an id that no earlier entry has"),
      )
    : mustBe(`/${key}`, entries, "an array");
  const shape = faultsIn(file, bundleChain, misshapen);
  const differ = (how: string, some: readonly unknown[]): Remark | undefined => {
    const names = some.length > 3 ? `${some.length} cases` : listOf(some.map(show));
    return some.length === 0 ? undefined : { pointer: `/${key}`, message: `${key} ${how} ${names}` };
  };
  const gaps = [
    differ(
      "lacks the corpus's",
      ids.filter((id) => !seen.has(id)),
    ),
    differ(
      "has, beyond the corpus,",
      listed.filter((id) => !known.has(id)),
    ),
  ];
  list.add(`${label}.${key}.shape`, shape);
  list.add(`${label}.${key}.coverage`, shape.length > 0 ? shape : faultsIn(file, bundleChain, gaps));
}
