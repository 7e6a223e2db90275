// Puts a corpus's cases to an implementation without their answers, and writes down what it says as SUT results.
import {
  formatCount,
  didYouMean,
  type Finding,
  findingOf,
  hasErrors,
  isInputError,
  isObject,
  type JsonObject,
  option,
  optionError,
  type OptionsOf,
  parseJson,
  sameJson,
  show,
  type Verdict,
} from "@crossfoot/core";
import { toFailure, forEachJob } from "@crossfoot/core/run";
import { sha256Hex } from "../../check/canonical/digest.js";
import { describeDifferences } from "../../check/canonical/equal.js";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { PROFILE } from "../../check/profile.js";
import { noAnswer, skippedCases, wrongAnswer } from "../../check/rules/jobs.js";
import { STARTER_CASE_IDS } from "../../check/rules/starter.js";
import type { SutResults } from "../../check/schema/index.js";
import { isOneOf, isText, readShape } from "../../check/values.js";
import { harnessReplyShape } from "../../generated/shapes.js";
import { listDueArtifacts } from "../compare/artifacts.js";
import { FIXTURE_MODE, type SutResult } from "../compare/submission.js";
import type { CorpusCase } from "../corpus/case.js";
import type { Corpus } from "../corpus/corpus.js";
import { listBoundFiles } from "../corpus/request-binding.js";
import { reportTime } from "../reports.js";
import { expectsTrue } from "../run/named-checks.js";
import { nameVersion } from "../versions/line.js";
import { blind } from "./blind.js";
import { gatherInput, readOperation } from "./case-input.js";
import { type FollowUp, type Implementation, PROTOCOL, type Question } from "./protocol.js";

const LIMITATION =
  "Written by crossfoot vate test. The implementation was sent each case's input with pseudonyms for its labels, and " +
  "the digests under artifacts are those of the corpus's files.";

export const SELECTION_OPTIONS = {
  /** The ids of the cases to send; all by default. */
  cases: option.listOf(option.text),
  /** Fixes the opaque ids, the pseudonyms and the order, which otherwise differ from run to run. */
  seed: option.is<number>("a whole number", Number.isInteger, "number"),
};

const isAbout = (one: unknown): boolean =>
  isObject(one) && [one.name, one.type, one.version, one.language].every(isText) && !Object.values(one).includes("");

export const HARNESS_OPTIONS = {
  ...SELECTION_OPTIONS,
  /** Goes into the results file. */
  about: option.required(
    option.is<SutResults["implementation"]>("a name, type, version and language, none of them empty", isAbout),
  ),
  now: reportTime,
  onProgress: option.typed<(done: number, total: number) => void>(option.callable),
  /** Once it is aborted, no further case is sent and nothing is written. */
  signal: option.signal,
};

export type Selection = OptionsOf<typeof SELECTION_OPTIONS>;
export type HarnessOptions = OptionsOf<typeof HARNESS_OPTIONS>;

export interface HarnessRun {
  /** `unproven` if no answer is wrong, but a case was skipped. */
  verdict: Verdict;
  results: SutResults;
  /** `right` counts verdicts: outcome, `should_execute` and reason codes. It leaves the named checks to `compare`. */
  tally: { cases: number; right: number; wrong: number; errored: number; skipped: number };
  findings: Finding[];
}

/** A file that SUT results cite, to be written beside them. */
interface Attachment {
  /** From the folder of the results. */
  path: string;
  content: Uint8Array;
}

interface Asked {
  question: Question;
  /** The operation that a right reply lets run, under the question's pseudonyms. */
  effective: unknown;
}

interface Answered {
  corpusCase: CorpusCase;
  result: SutResult;
  /** How the reply's effective operation differs from the case's. */
  unbound?: string | undefined;
  attachments?: Attachment[];
}

/** What an implementation would be sent, in the order of the opaque ids: the corpus's own order sorts cases by verdict. */
export function prepareQuestions(corpus: Corpus, { cases, seed }: Selection = {}): Map<CorpusCase, Asked> {
  const ids = corpus.cases.map(({ id }) => id);
  const unknown = cases?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw optionError(`the corpus has no case ${show(unknown)}${didYouMean(unknown, ids)}`);
  const secret = seed ?? crypto.randomUUID();
  const questions = corpus.cases
    .filter(({ id }) => !cases?.length || cases.includes(id))
    .map((corpusCase): [CorpusCase, Asked] => {
      const [salt, input] = [sha256Hex(`${secret}:${corpusCase.id}`), gatherInput(corpusCase)];
      const question = { protocol: PROTOCOL, id: salt.slice(0, 16), input: blind(input, salt) };
      const operation = "operation" in input ? readOperation(corpusCase, "effective") : undefined;
      return [corpusCase, { question, effective: operation && blind({ ...input, operation }, salt).operation }];
    });
  return new Map(questions.sort(([, a], [, b]) => (a.question.id < b.question.id ? -1 : 1)));
}

export async function runHarness(
  corpus: Corpus,
  implementation: Implementation,
  options: HarnessOptions,
): Promise<HarnessRun & { attachments: Attachment[] }> {
  const questions = prepareQuestions(corpus, options);
  const answers = new Map<CorpusCase, Answered>();
  // One at a time, since a follow-up must reach the process that gave the verdict.
  await forEachJob(questions, { concurrency: 1, signal: options.signal }, async ([corpusCase, asked]) => {
    answers.set(corpusCase, await askCase(implementation, corpusCase, asked));
    options.onProgress?.(answers.size, questions.size);
  });
  const answered = corpus.cases.flatMap((corpusCase) => answers.get(corpusCase) ?? []);
  const results: SutResults = {
    version: nameVersion("sut-results", corpus.line),
    profile: PROFILE,
    generated_at: new Date(options.now ?? Date.now()).toISOString(),
    artifact_mode: FIXTURE_MODE,
    implementation: options.about,
    corpus: { profile: PROFILE, digest: corpus.digest },
    results: answered.map(({ result }) => result),
    limitations: [LIMITATION],
  };
  return { results, ...scoreAnswers(answered), attachments: answered.flatMap(({ attachments = [] }) => attachments) };
}

/** The verdict and the checks are the implementation's own. A failure is a result of its own kind. */
async function askCase(
  implementation: Implementation,
  corpusCase: CorpusCase,
  { question, effective: due }: Asked,
): Promise<Answered> {
  // The file's schema demands these fields of every result. No case expects this outcome.
  const none = { case_id: corpusCase.id, outcome: "none", should_execute: false, reason_codes: [] };
  const giveUp = (status: SutResult["status"], limitations?: string[]): Answered => ({
    corpusCase,
    result: { ...none, status, ...(limitations && { limitations }) },
  });
  const heard = await exchange(implementation, question);
  if (typeof heard === "string") return giveUp("error", [heard]);
  const { value: reply, faults } = readShape(harnessReplyShape, heard);
  if (!reply) return giveUp("error", [`the reply is malformed: ${faults[0]?.message ?? ""}`]);
  const { status = "completed", outcome, should_execute, reason_codes, limitations, effective } = reply;
  if (status !== "completed" || outcome === undefined || should_execute === undefined || !reason_codes)
    return giveUp(status, limitations);
  const checks = reply.observes
    ? await askObservations(implementation, question.id, corpusCase, reply.checks)
    : reply.checks;
  if (typeof checks === "string") return giveUp("error", [`asked what it observed, ${checks}`]);
  const result = {
    ...{ case_id: corpusCase.id, status, outcome, should_execute, reason_codes },
    ...{ ...(checks && { checks }), ...(limitations && { limitations }), artifacts: listDueArtifacts(corpusCase) },
  };
  if (!corpusCase.requiresBinding) return { corpusCase, result };
  // The files are vouched for only if the implementation arrived at the same effective operation.
  if (sameJson(effective, due)) return attachBoundFiles(corpusCase, result);
  const [difference] = describeDifferences(due, effective, "/effective", "the case");
  return { corpusCase, result, unbound: difference?.message };
}

/** The implementation says what it saw. VATE's `pass` means that this is what the case expects. */
async function askObservations(
  implementation: Implementation,
  id: string,
  { namedChecks }: CorpusCase,
  given: SutResult["checks"],
): Promise<SutResult["checks"] | string> {
  const open = new Map(namedChecks.map((check) => [check.name, expectsTrue(check)]));
  for (const { name } of given ?? []) open.delete(name);
  if (open.size === 0) return given;
  const heard = await exchange(implementation, { protocol: PROTOCOL, id, observe: [...open.keys()] });
  if (typeof heard === "string") return heard;
  const observed = [...open].flatMap(([name, wanted]) => {
    const seen = isObject(heard.observed) ? heard.observed[name] : undefined;
    return typeof seen === "boolean" ? { name, pass: seen === wanted } : [];
  });
  return [...(given ?? []), ...observed];
}

/** The reply, or why there is none. */
async function exchange(implementation: Implementation, message: Question | FollowUp): Promise<JsonObject | string> {
  let reply: Awaited<ReturnType<Implementation["ask"]>>;
  try {
    reply = await implementation.ask(canonicalJson(message));
  } catch (error) {
    if (isInputError(error)) throw error;
    return toFailure(error).message;
  }
  if (!reply.ok) return reply.message;
  const value = parseJson(reply.line);
  if (isObject(value) && value.id === message.id) return value;
  implementation.restart();
  if (value === undefined) return `the reply is not one line of JSON: ${show(reply.line)}`;
  return `the reply must repeat the id that it was sent, and is ${show(reply.line)}`;
}

/** Adds the case's manifest and its files, and the reference to them that `compare` demands. */
function attachBoundFiles(corpusCase: CorpusCase, result: SutResult): Answered {
  const manifest = corpusCase.named("request_binding_manifest");
  if (!manifest?.rawDigest) return { corpusCase, result };
  const folder = `request-binding-${manifest.rawDigest.value.slice(0, 12)}`;
  const relocate = (path: string): string => path.replace(/^.*\//s, `${folder}/`);
  const reference = {
    uri: relocate(manifest.path),
    media_type: "application/json",
    digest: manifest.rawDigest,
  } as const;
  const attachments = [manifest, ...listBoundFiles(corpusCase).files].flatMap(({ path, content }) =>
    "data" in content ? { path: relocate(path), content: content.data } : [],
  );
  return { corpusCase, result: { ...result, request_binding_artifacts: reference }, attachments };
}

function scoreAnswers(answered: readonly Answered[]): Omit<HarnessRun, "results"> {
  const kind = "vate-sut-results";
  const tally = { cases: answered.length, right: 0, wrong: 0, errored: 0, skipped: 0 };
  const findings: Finding[] = [];
  answered.forEach(({ corpusCase, result, unbound }, index) => {
    const [id, at] = [corpusCase.id, `/results/${index}`];
    if (result.status === "skipped") tally.skipped++;
    else if (result.status === "error") {
      tally.errored++;
      const message = `${id}: ${result.limitations?.join("; ") ?? "the implementation reported an error"}`;
      findings.push(findingOf(noAnswer, kind, { pointer: at, message }));
    } else {
      const fault =
        corpusCase.expect("outcome", result.outcome, `${at}/outcome`) ??
        corpusCase.expect("shouldExecute", result.should_execute, `${at}/should_execute`) ??
        corpusCase.expect("reasonCodes", result.reason_codes, `${at}/reason_codes`) ??
        (unbound === undefined ? undefined : { pointer: at, message: unbound });
      tally[fault ? "wrong" : "right"]++;
      if (fault) findings.push(findingOf(wrongAnswer, kind, { ...fault, message: `${id}: ${fault.message}` }));
    }
  });
  const message = `the implementation skipped ${tally.skipped} of ${formatCount(tally.cases, "case")}`;
  const rule = tally.skipped === tally.cases ? noAnswer : skippedCases;
  if (tally.skipped > 0) findings.push(findingOf(rule, kind, { pointer: "/results", message }));
  return { verdict: hasErrors(findings) ? "fails" : tally.skipped > 0 ? "unproven" : "holds", tally, findings };
}

/** The starter cases that were completed, right or wrong, as the results of a starter submission. */
export function pickStarterResults({ results }: SutResults): SutResult[] {
  return results
    .filter(({ case_id, status }) => status === "completed" && isOneOf(case_id, STARTER_CASE_IDS))
    .map(({ case_id, status, outcome, should_execute, reason_codes }) => ({
      case_id,
      status,
      outcome,
      should_execute,
      reason_codes,
    }));
}
