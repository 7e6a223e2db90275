import { dirname, join } from "node:path";
import { amended, findingOf, InputError, isObject, option, type OptionChecks, requireOptions } from "@crossfoot/core";
import { writeFileAtomic } from "@crossfoot/core/node";
import { isText } from "../check/values.js";
import {
  type HarnessOptions,
  type HarnessRun,
  questionsOf,
  runHarness,
  type Selection,
} from "../conformance/harness/harness.js";
import type { Implementation, Question } from "../conformance/harness/protocol.js";
import { starterOf } from "../conformance/harness/starter.js";
import { notUnderstood } from "../check/rules/conformance.js";
import { corpusBinding } from "../conformance/audit/binding-checks.js";
import { describeFault } from "../conformance/fault.js";
import { Checkout, isStream, writeReport } from "./corpus-checkout.js";
import { milliseconds, path } from "./corpus-options.js";

export interface TestOptions extends HarnessOptions {
  /** The corpus's folder within a checkout of VATE. */
  corpusRoot: string;
  implementation: Implementation;
  /** Where to write the SUT results, if anywhere. The files of request-binding cases go in folders beside them. */
  out?: string | undefined;
  /** Where to write the starter submission, if anywhere. It is not written if no starter case was completed. */
  starter?: string | undefined;
  /** Replaces files that exist. */
  force?: boolean | undefined;
}

const SELECTION_CHECKS: OptionChecks<Selection> = {
  cases: option.listOf(option.text),
  seed: option.is("a whole number", Number.isInteger),
};

const TEST_CHECKS: OptionChecks<TestOptions> = {
  ...SELECTION_CHECKS,
  corpusRoot: option.required(path),
  implementation: option.required(
    option.is(
      "an object with ask and restart",
      (one) => isObject(one) && [one.ask, one.restart].every((method) => typeof method === "function"),
    ),
  ),
  about: option.required(
    option.is(
      "a name, type, version and language, none of them empty",
      (one) =>
        isObject(one) &&
        [one.name, one.type, one.version, one.language].every(isText) &&
        !Object.values(one).includes(""),
    ),
  ),
  out: path,
  starter: path,
  force: option.flag,
  now: milliseconds,
  onProgress: option.callable,
  signal: option.signal,
};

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
  requireOptions("testImplementation", options, TEST_CHECKS);
  const { out, starter: starterPath } = options;
  const checkout = usableCheckout(options.corpusRoot);
  checkout.protect([out, starterPath], options);
  const { attachments, ...run } = await runHarness(checkout.corpus, options.implementation, options);
  if (out !== undefined && !isStream(out))
    for (const file of attachments) writeFileAtomic(join(dirname(out), file.path), file.content);
  writeReport(out, run.results, options);
  const starter = starterOf(run.results);
  try {
    if (starter) writeReport(starterPath, starter, options);
  } catch (error) {
    throw amended(error, { done: out === undefined ? [] : [`wrote ${out}`] });
  }
  return { ...run, starterCases: starter?.results.length ?? 0 };
}

/** The lines that `testImplementation` would send, by case id. */
export function caseQuestions(corpusRoot: string, selection?: Selection): Map<string, Question> {
  requireOptions("caseQuestions", selection, SELECTION_CHECKS);
  const questions = questionsOf(usableCheckout(corpusRoot).corpus, selection);
  return new Map([...questions].map(([{ id }, { question }]) => [id, question]));
}

function usableCheckout(corpusRoot: string): Checkout {
  const checkout = new Checkout(corpusRoot);
  const { cases, faults: ofForm } = checkout.corpus;
  // A reply is held against the case's own operations, so their binding must hold.
  const faults = ofForm.length > 0 ? ofForm : cases.flatMap((one) => corpusBinding(one)?.fault ?? []);
  const [first] = faults;
  if (!first) return checkout;
  throw new InputError(`the corpus cannot be used: ${describeFault(first)}`, {
    reason: cases.length === 0 ? "not-found" : first.rule.id === notUnderstood.id ? "unsupported" : "invalid-input",
    findings: faults.map(({ rule, file, pointer, message }) => ({
      ...findingOf(rule, "vate-corpus", { pointer, message }),
      ...(file && { file: file.name() }),
    })),
  });
}
