import { isArray, isObject, show } from "@crossfoot/core";
import { digestOf } from "../../check/canonical/digest.js";
import { DIGEST_BASIS, PROFILE } from "../../check/profile.js";
import { dig, isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import { bundleChain } from "../../check/rules/conformance.js";
import { generatedFaults } from "../compare/generated.js";
import { modeOf, strayGeneratedFault, type Submission } from "../compare/submission.js";
import type { Corpus } from "../corpus/corpus.js";
import { faultsIn } from "../fault.js";
import { versionOf } from "../lines/line.js";
import { ARTIFACT_MODES, countModes, FIXTURE_MODE, GENERATED_MODE } from "../reports/vocabulary.js";
import { blockFaults, type Checklist, type Member } from "./checklist.js";

const RESULTS = "the SUT results";

/** Ties the conformance report to the SUT results, and those to the corpus and to their generated receipts. */
export function checkSubmission(
  list: Checklist,
  corpus: Corpus,
  report: Member,
  submission: Submission,
  withModes: boolean,
): void {
  const { file } = submission;
  const results = { label: "sut_results", file };
  const { implementation, artifact_mode: mode = FIXTURE_MODE } = file.object ?? {};
  const modes = corpus.cases.map(({ id }) => modeOf(submission, submission.results.get(id)).mode);
  list.equal(results, "version", versionOf("sut-results", corpus.line), "the standard");
  list.equal(results, "profile", PROFILE, "the standard");
  list.equal(results, "corpus.digest", corpus.digest, "the corpus");
  list.equal(report, "sut_results.digest", file.object ? file.digest : digestOf({}), RESULTS);
  list.equal(report, "sut_results.digest_basis", DIGEST_BASIS, "the standard");
  for (const [field, value] of Object.entries({ implementation, ...(withModes && { artifact_mode: mode }) })) {
    if (isObject(dig(report.file.object, "sut_results"))) list.equal(report, `sut_results.${field}`, value, RESULTS);
    else list.add(`${report.label}.sut_results.${field}`, blockFaults(report.file, "sut_results"), { expected: value });
  }
  const name = `${report.label}.sut_results.submitted_artifact_mode_counts`;
  if (withModes) list.equal(report, "sut_results.artifact_mode_counts", countModes(modes), RESULTS, name);
  if (!isOneOf(mode, ARTIFACT_MODES)) {
    const fault = mustBeOneOf("/artifact_mode", mode, ARTIFACT_MODES);
    list.add("sut_results.artifact_mode", faultsIn(file, bundleChain, fault), {
      expected: ARTIFACT_MODES,
      actual: mode,
    });
  }
  checkGenerated(list, corpus, submission);
}

function checkGenerated(list: Checklist, corpus: Corpus, submission: Submission): void {
  const { file } = submission;
  const entries = file.object?.results;
  if (!isArray(entries)) {
    list.add("sut_results.results.shape", faultsIn(file, bundleChain, mustBe("/results", entries, "an array")), {
      expected: "array",
    });
    return;
  }
  const cases = new Map(corpus.cases.map((one) => [one.fields.case_id, one]));
  entries.forEach((fields, index) => {
    if (!isObject(fields)) return;
    const result = { fields, pointer: `/results/${index}` };
    const { mode, fault } = modeOf(submission, result);
    const corpusCase = cases.get(fields.case_id);
    if (fault) {
      const expected = isOneOf(fields.artifact_mode, ARTIFACT_MODES) ? GENERATED_MODE : ARTIFACT_MODES;
      list.add(`sut_results.artifact_mode.result_${index}`, faultsIn(file, bundleChain, fault), {
        expected,
        actual: fields.artifact_mode,
      });
    } else if (mode === GENERATED_MODE && corpusCase) {
      const errors = generatedFaults(submission, result, corpusCase).filter(({ rule }) => rule.severity === "error");
      list.add(`sut_results.generated_artifacts.${corpusCase.id}`, errors);
    } else {
      const unknown = {
        pointer: `${result.pointer}/case_id`,
        message: `the corpus has no case ${show(fields.case_id ?? null)}`,
      };
      const remark = mode === GENERATED_MODE ? unknown : strayGeneratedFault(result);
      if (remark) list.add(`sut_results.generated_artifacts.result_${index}`, faultsIn(file, bundleChain, remark));
    }
  });
}
