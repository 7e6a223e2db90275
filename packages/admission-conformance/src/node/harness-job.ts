// The job of `vate test`, and a shell command as the implementation that it tests.
import { dirname, join } from "node:path";
import {
  amendError,
  findingOf,
  InputError,
  isObject,
  option,
  type OptionsOf,
  requireOptions,
  show,
} from "@crossfoot/core";
import { writeFileAtomic } from "@crossfoot/core/node";
import { LineProcess } from "@crossfoot/core/node/run";
import { notUnderstood } from "../check/rules/jobs.js";
import { judgeBinding } from "../conformance/corpus/request-binding.js";
import { describeFault } from "../conformance/faults.js";
import {
  HARNESS_OPTIONS,
  type HarnessRun,
  pickStarterResults,
  prepareQuestions,
  runHarness,
  type Selection,
  SELECTION_OPTIONS,
} from "../conformance/harness/harness.js";
import type { Implementation, Question } from "../conformance/harness/protocol.js";
import { Checkout, isStream, writeReport } from "./checkout.js";
import { CORPUS_OPTIONS } from "./corpus-jobs.js";

const isImplementation = (one: unknown): boolean =>
  isObject(one) && [one.ask, one.restart].every((method) => typeof method === "function");

export const TEST_OPTIONS = {
  ...CORPUS_OPTIONS,
  ...HARNESS_OPTIONS,
  implementation: option.required(option.is<Implementation>("an object with ask and restart", isImplementation)),
  /** Where to write the SUT results, if anywhere. The files of request-binding cases go in folders beside them. */
  out: option.name,
  /** Where to write the starter submission, if anywhere. It is not written if no starter case was completed. */
  starter: option.name,
};

export type TestOptions = OptionsOf<typeof TEST_OPTIONS>;

/**
 * Puts each case of the corpus to an implementation, without its answer.
 *
 * @throws InputError if the corpus is unusable, or the implementation cannot be started.
 * @example
 * const implementation = commandImplementation("./my-verifier", 10_000);
 * const about = { name: "mine", type: "verifier", version: "1.0.0", language: "Go" };
 * const { tally } = await testImplementation({ corpusRoot, implementation, about, out: "results.json" });
 * await implementation.close();
 */
export async function testImplementation(options: TestOptions): Promise<HarnessRun & { starterCases: number }> {
  requireOptions("testImplementation", options, TEST_OPTIONS);
  const { out, starter: starterPath } = options;
  const checkout = openUsableCheckout(options.corpusRoot);
  checkout.protect([out, starterPath], options);
  const { attachments, ...run } = await runHarness(checkout.corpus, options.implementation, options);
  if (out !== undefined && !isStream(out))
    for (const file of attachments) writeFileAtomic(join(dirname(out), file.path), file.content);
  writeReport(out, run.results, options);
  const starter = pickStarterResults(run.results);
  try {
    if (starter.length > 0) writeReport(starterPath, { results: starter }, options);
  } catch (error) {
    throw amendError(error, { done: out === undefined ? [] : [`wrote ${out}`] });
  }
  return { ...run, starterCases: starter.length };
}

/** The lines that `testImplementation` would send, by case id. */
export function caseQuestions(corpusRoot: string, selection?: Selection): Map<string, Question> {
  requireOptions("caseQuestions", selection, SELECTION_OPTIONS);
  const questions = prepareQuestions(openUsableCheckout(corpusRoot).corpus, selection);
  return new Map([...questions].map(([{ id }, { question }]) => [id, question]));
}

function openUsableCheckout(corpusRoot: string): Checkout {
  const checkout = new Checkout(corpusRoot);
  const { cases, faults: ofForm } = checkout.corpus;
  // A reply is held against the case's own operations, so their binding must hold.
  const faults = ofForm.length > 0 ? ofForm : cases.flatMap((one) => judgeBinding(one)?.fault ?? []);
  const [first] = faults;
  if (!first) return checkout;
  throw new InputError(`the corpus cannot be used: ${describeFault(first)}`, {
    reason: cases.length === 0 ? "not-found" : first.rule.id === notUnderstood.id ? "unsupported" : "invalid-input",
    findings: faults.map(({ rule, file, pointer, message }) => ({
      ...findingOf(rule, "vate-corpus", { pointer, message }),
      ...(file && { file: file.name }),
    })),
  });
}

/** The shell's statuses for a command that it cannot run or find. */
const CANNOT_RUN: readonly unknown[] = [126, 127];
/** A command that hangs this often before its first line would hang on every case. A crash costs no time. */
const MOST_HANGS_AT_START = 8;

/**
 * A shell command as the harness's implementation. It is started again after a crash or a hang. Close it when done.
 * Its `ask` throws an `InputError` if the command cannot be started, or never writes a line.
 */
export function commandImplementation(command: string, timeoutMs: number): Implementation & { close(): Promise<void> } {
  const checks = { command: option.required(option.text), timeoutMs: option.required(option.timeout) };
  requireOptions("commandImplementation", { command, timeoutMs }, checks);
  const child = new LineProcess(command);
  let [answered, hangs] = [false, 0];
  return {
    async ask(line) {
      const reply = await child.ask(line, timeoutMs);
      answered ||= reply.ok;
      if (reply.ok || answered) return reply;
      if (reply.cause === "timeout" ? ++hangs < MOST_HANGS_AT_START : !CANNOT_RUN.includes(reply.status)) return reply;
      throw new InputError(`${show(command)} never answered: ${reply.message}`, {
        reason: "unusable-system",
        hint: "It must read a line of JSON, write a line of JSON, and flush its output.",
      });
    },
    restart: () => child.restart(),
    close: () => child.close(),
  };
}
