import { countOf, didYouMean, type Finding, findingOf, InputError, type Remark } from "@crossfoot/core";
import { show } from "@crossfoot/core/internal";
import { sha256Hex } from "../canonical/digest.js";
import { PROFILE } from "../gates/profile.js";
import { noAnswer, skippedCases, wrongAnswer } from "../rules/harness.js";
import type { CorpusCase } from "../runner/corpus/case.js";
import type { Corpus } from "../runner/corpus/corpus.js";
import { describeFault } from "../runner/fault.js";
import { versionOf } from "../runner/lines/line.js";
import { unexpected, unexpectedCodes } from "../runner/verdict.js";
import type { SutResults } from "../schema/index.js";
import { artifactsOf } from "./artifacts.js";
import { blind } from "./blind.js";
import { inputOf } from "./case-input.js";
import { exchange, type Result } from "./exchange.js";
import { type Implementation, PROTOCOL, type Question } from "./protocol.js";

const KIND = "vate-sut-results";
const LIMITATION =
  "Written by crossfoot vate test. The implementation was sent each case's input with pseudonyms for its labels, and " +
  "the digests under artifacts are those of the corpus's files.";

export interface Selection {
  /** The ids of the cases to send; all by default. */
  cases?: readonly string[] | undefined;
  /** Fixes the opaque ids, the pseudonyms and the order, which otherwise differ from run to run. */
  seed?: number | undefined;
}

export interface HarnessOptions extends Selection {
  /** Goes into the results file. */
  about: SutResults["implementation"];
  now?: number | undefined;
  onProgress?: (done: number, total: number) => void;
}

export interface HarnessRun {
  results: SutResults;
  /** `right` counts verdicts: outcome, `should_execute` and reason codes. It leaves the named checks to `compare`. */
  tally: { cases: number; right: number; wrong: number; errored: number; skipped: number };
  findings: Finding[];
}

/** What an implementation would be sent, in the order of the opaque ids: the corpus's own order sorts cases by verdict. */
export function questionsOf(corpus: Corpus, { cases, seed }: Selection = {}): Map<CorpusCase, Question> {
  const [fault] = corpus.faults;
  if (fault) throw new InputError(`the corpus cannot be used: ${describeFault(fault)}`);
  const ids = corpus.cases.map(({ id }) => id);
  const unknown = cases?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new InputError(`the corpus has no case ${show(unknown)}${didYouMean(unknown, ids)}`);
  const secret = seed ?? crypto.randomUUID();
  const questions = corpus.cases
    .filter(({ id }) => !cases?.length || cases.includes(id))
    .map((corpusCase): [CorpusCase, Question] => {
      const salt = sha256Hex(`${secret}:${corpusCase.id}`);
      return [corpusCase, { protocol: PROTOCOL, id: salt.slice(0, 16), input: blind(inputOf(corpusCase), salt) }];
    });
  return new Map(questions.sort(([, a], [, b]) => (a.id < b.id ? -1 : 1)));
}

/** Puts a corpus's cases to an implementation, and writes down its answers as SUT results. */
export async function runHarness(
  corpus: Corpus,
  implementation: Implementation,
  options: HarnessOptions,
): Promise<HarnessRun> {
  const questions = questionsOf(corpus, options);
  const answers = new Map<CorpusCase, Result>();
  for (const [corpusCase, question] of questions) {
    const answer = await exchange(implementation, question, corpusCase);
    const artifacts = answer.status === "completed" ? { artifacts: artifactsOf(corpusCase) } : {};
    answers.set(corpusCase, { case_id: corpusCase.id, ...answer, ...artifacts });
    options.onProgress?.(answers.size, questions.size);
  }
  const answered = corpus.cases.flatMap((corpusCase) => {
    const result = answers.get(corpusCase);
    return result ? [{ corpusCase, result }] : [];
  });
  const results: SutResults = {
    version: versionOf("sut-results", corpus.line),
    profile: PROFILE,
    generated_at: new Date(options.now ?? Date.now()).toISOString(),
    artifact_mode: "corpus-fixture-validation",
    implementation: options.about,
    corpus: { profile: PROFILE, digest: corpus.digest },
    results: answered.map(({ result }) => result),
    limitations: [LIMITATION],
  };
  return { results, ...judge(answered) };
}

function judge(
  answered: readonly { corpusCase: CorpusCase; result: Result }[],
): Pick<HarnessRun, "tally" | "findings"> {
  const tally = { cases: answered.length, right: 0, wrong: 0, errored: 0, skipped: 0 };
  const findings: Finding[] = [];
  answered.forEach(({ corpusCase: { id, expected }, result }, index) => {
    const at = `/results/${index}`;
    if (result.status === "skipped") tally.skipped++;
    else if (result.status === "error") {
      tally.errored++;
      const message = `${id}: ${result.limitations?.join("; ") ?? "the implementation reported an error"}`;
      findings.push(findingOf(noAnswer, KIND, { pointer: at, message }));
    } else {
      const fault: Remark | undefined =
        unexpected(`${at}/outcome`, "outcome", expected.outcome, result.outcome) ??
        unexpected(`${at}/should_execute`, "should_execute", expected.shouldExecute, result.should_execute) ??
        unexpectedCodes(`${at}/reason_codes`, expected.reasonCodes, result.reason_codes);
      tally[fault ? "wrong" : "right"]++;
      if (fault) findings.push(findingOf(wrongAnswer, KIND, { ...fault, message: `${id}: ${fault.message}` }));
    }
  });
  const message = `the implementation skipped ${tally.skipped} of ${countOf(tally.cases, "case")}`;
  const rule = tally.skipped === tally.cases ? noAnswer : skippedCases;
  if (tally.skipped > 0) findings.push(findingOf(rule, KIND, { pointer: "/results", message }));
  return { tally, findings };
}
