import { didYouMean, type Finding, InputError, show, type Verdict } from "@crossfoot/core";
import { forEachJob } from "@crossfoot/core/run";
import { attempt, Demands } from "../../wire/binding/failure.js";
import { sha256Hex } from "../../check/canonical/digest.js";
import { PROFILE } from "../../check/profile.js";
import type { CorpusCase } from "../corpus/case.js";
import type { Corpus } from "../corpus/corpus.js";
import { versionOf } from "../lines/line.js";
import type { SutResults } from "../../check/schema/index.js";
import { artifactsOf } from "./artifacts.js";
import { type Attachment, bindingAttachments, operationOf } from "./binding-case.js";
import { blind } from "./blind.js";
import { inputOf } from "./case-input.js";
import { exchange } from "./exchange.js";
import { type Implementation, PROTOCOL, type Question } from "./protocol.js";
import { type Answered, score } from "./score.js";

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
  /** Once it is aborted, no further case is sent and nothing is written. */
  signal?: AbortSignal | undefined;
}

export interface HarnessRun {
  /** `unproven` if no answer is wrong, but a case was skipped. */
  verdict: Verdict;
  results: SutResults;
  /** `right` counts verdicts: outcome, `should_execute` and reason codes. It leaves the named checks to `compare`. */
  tally: { cases: number; right: number; wrong: number; errored: number; skipped: number };
  findings: Finding[];
}

interface Asked {
  question: Question;
  /** The operation that a right reply lets run, under the question's pseudonyms. */
  effective: unknown;
}

/** What an implementation would be sent, in the order of the opaque ids: the corpus's own order sorts cases by verdict. */
export function questionsOf(corpus: Corpus, { cases, seed }: Selection = {}): Map<CorpusCase, Asked> {
  const ids = corpus.cases.map(({ id }) => id);
  const unknown = cases?.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw new InputError(`the corpus has no case ${show(unknown)}${didYouMean(unknown, ids)}`, {
      reason: "invalid-option",
    });
  const secret = seed ?? crypto.randomUUID();
  const questions = corpus.cases
    .filter(({ id }) => !cases?.length || cases.includes(id))
    .map((corpusCase): [CorpusCase, Asked] => {
      const salt = sha256Hex(`${secret}:${corpusCase.id}`);
      const input = inputOf(corpusCase);
      const question = { protocol: PROTOCOL, id: salt.slice(0, 16), input: blind(input, salt) };
      const operation = "operation" in input ? operationOf(corpusCase, "effective") : undefined;
      return [corpusCase, { question, effective: operation && blind({ ...input, operation }, salt).operation }];
    });
  return new Map(questions.sort(([, a], [, b]) => (a.question.id < b.question.id ? -1 : 1)));
}

/** Puts a corpus's cases to an implementation, and writes down its answers as SUT results. */
export async function runHarness(
  corpus: Corpus,
  implementation: Implementation,
  options: HarnessOptions,
): Promise<HarnessRun & { attachments: Attachment[] }> {
  const questions = questionsOf(corpus, options);
  const answers = new Map<CorpusCase, Answered>();
  // One at a time, since a follow-up must reach the process that gave the verdict.
  await forEachJob(questions, { concurrency: 1, signal: options.signal }, async ([corpusCase, asked]) => {
    answers.set(corpusCase, await answerTo(implementation, corpusCase, asked));
    options.onProgress?.(answers.size, questions.size);
  });
  const answered = corpus.cases.flatMap((corpusCase) => answers.get(corpusCase) ?? []);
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
  return { results, ...score(answered), attachments: answered.flatMap(({ attachments = [] }) => attachments) };
}

async function answerTo(implementation: Implementation, corpusCase: CorpusCase, asked: Asked): Promise<Answered> {
  const { effective, ...answer } = await exchange(implementation, asked.question, corpusCase);
  if (answer.status !== "completed") return { corpusCase, result: { case_id: corpusCase.id, ...answer } };
  const result = { case_id: corpusCase.id, ...answer, artifacts: artifactsOf(corpusCase) };
  if (!corpusCase.requiresBinding) return { corpusCase, result };
  // The files are vouched for only if the implementation arrived at the same effective operation.
  const unbound = effectiveFault(effective, asked.effective);
  if (unbound !== undefined) return { corpusCase, result, unbound };
  const { reference, attachments } = bindingAttachments(corpusCase);
  return { corpusCase, result: { ...result, request_binding_artifacts: reference }, attachments };
}

function effectiveFault(given: unknown, due: unknown): string | undefined {
  if (given === undefined && due !== undefined) return "the reply has no effective operation";
  return attempt(() => new Demands("effective").equal("", "/effective", given, "the case's", due)).failure?.message;
}
