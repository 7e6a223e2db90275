import { InputError } from "@crossfoot/core";
import { type HarnessOptions, type HarnessRun, questionsOf, runHarness, type Selection } from "../harness/harness.js";
import type { Implementation, Question } from "../harness/protocol.js";
import { starterOf } from "../harness/starter.js";
import { Checkout, writeReport } from "./corpus-checkout.js";

export interface TestOptions extends HarnessOptions {
  /** The corpus's folder within a checkout of VATE. */
  corpusRoot: string;
  implementation: Implementation;
  /** Where to write the SUT results, if anywhere. */
  out?: string | undefined;
  /** Where to write the starter submission, if anywhere. It is not written if no starter case was completed. */
  starter?: string | undefined;
}

/**
 * Puts each case of the corpus to an implementation, without its answer.
 *
 * @throws InputError if the corpus is unusable.
 * @example
 * const implementation = commandImplementation("./my-verifier", 10_000);
 * const about = { name: "mine", type: "verifier", version: "1.0.0", language: "Go" };
 * const { tally } = await testImplementation({ corpusRoot, implementation, about, out: "results.json" });
 * await implementation.close();
 */
export async function testImplementation(options: TestOptions): Promise<HarnessRun & { starterCases: number }> {
  if (Object.values(options.about).includes(""))
    throw new InputError("what describes the implementation cannot be empty");
  const checkout = new Checkout(options.corpusRoot);
  checkout.protect([options.out, options.starter]);
  const run = await runHarness(checkout.corpus, options.implementation, options);
  const starter = starterOf(run.results);
  writeReport(options.out, run.results);
  if (starter) writeReport(options.starter, starter);
  return { ...run, starterCases: starter?.results.length ?? 0 };
}

/** The lines that `testImplementation` would send, by case id. */
export function caseQuestions(corpusRoot: string, selection?: Selection): Map<string, Question> {
  const questions = questionsOf(new Checkout(corpusRoot).corpus, selection);
  return new Map([...questions].map(([{ id }, question]) => [id, question]));
}
