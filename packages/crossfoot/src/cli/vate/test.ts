import { canonicalJson } from "@crossfoot/admission-conformance/canonical";
import { caseQuestions, commandImplementation, testImplementation } from "@crossfoot/admission-conformance/node";
import { countOf, InputError } from "@crossfoot/core";
import { interruptible } from "@crossfoot/core/node/run";
import { integerArgument, timeArgument } from "../arguments.js";
import { defineCommand, forceOption } from "../command.js";
import { parseTimeout, timeoutOption } from "../options.js";
import { openReport, reportOptions } from "../report.js";
import { corpusRootOption } from "./corpus-options.js";

const DEFAULT_TIMEOUT_SECONDS = 10;

export default defineCommand({
  summary: "Test a verifier in any language on the corpus's cases",
  description:
    "Your command reads one line of JSON for each case and writes one line with its verdict. The expected answer is never sent. If it crashes or hangs, that case fails and the command is started again. A skipped case leaves the test unproven, with exit status 1; choose cases with --case. Use vate compare on the results file to judge the named checks too.",
  options: {
    command: { value: "CMD", help: "the implementation, run by the shell" },
    ...corpusRootOption,
    out: { value: "FILE", help: "write the SUT results here" },
    starter: { value: "FILE", help: "write the starter submission here" },
    force: forceOption,
    case: { value: "ID", multiple: true, help: "send only this case; may be repeated" },
    "show-input": { help: "print the lines that would be sent, and run nothing" },
    timeout: timeoutOption("for each reply", DEFAULT_TIMEOUT_SECONDS),
    seed: { value: "N", help: "fix the opaque ids and the order of the cases" },
    now: { value: "TIME", help: "the time to put in the results, in place of the clock's" },
    "implementation-name": { value: "NAME", help: "the name to put in the results" },
    "implementation-version": { value: "VERSION", help: "the version to put in the results" },
    "implementation-language": { value: "LANGUAGE", help: "the language to put in the results" },
    ...reportOptions,
  },
  examples: [
    'crossfoot vate test --corpus-root conformance/al2-vate-v0.3 --command "python3 verifier.py" --out results.json',
  ],
  async run(_, values, io) {
    const { "corpus-root": corpusRoot, command = "", out, starter, force } = values;
    const selection = { cases: values.case, seed: integerArgument("--seed", values.seed) };
    if (values["show-input"]) {
      for (const question of caseQuestions(corpusRoot, selection).values()) io.out(`${canonicalJson(question)}\n`);
      return 0;
    }
    if (command.trim() === "")
      throw new InputError("--command CMD is required", {
        reason: "invalid-option",
        hint: "See crossfoot vate test --help.",
      });
    const timeoutMs = parseTimeout(values.timeout, DEFAULT_TIMEOUT_SECONDS);
    const about = {
      name: values["implementation-name"] ?? "unnamed",
      type: "verifier",
      version: values["implementation-version"] ?? "not stated",
      language: values["implementation-language"] ?? "not stated",
    };
    const now = timeArgument("--now", values.now);
    const report = await openReport(values, io);

    const implementation = commandImplementation(command, timeoutMs);
    const onProgress = (done: number, total: number): void => io.progress(`Case ${done} of ${total}`);
    const job = { corpusRoot, implementation, about, out, starter, force, now, onProgress, ...selection };
    const { verdict, tally, findings, starterCases } = await interruptible(() =>
      testImplementation(job).finally(() => implementation.close()),
    );

    for (const finding of findings) report.add(out === undefined ? finding : { ...finding, file: out });
    const { cases, right, wrong, errored, skipped } = tally;
    const notes = [
      `Of ${countOf(cases, "case")}: ${right} right, ${wrong} wrong, ${errored} with no answer, ${skipped} skipped.`,
      out === undefined
        ? "To keep the results, give --out FILE."
        : `Wrote ${out}; vate compare judges its named checks too.`,
    ];
    if (verdict === "unproven")
      notes.push("Unproven: answer the skipped cases, or name those that you cover with --case.");
    if (starter !== undefined) {
      notes.push(
        starterCases > 0
          ? `Wrote ${starter} with ${countOf(starterCases, "case")}.`
          : `No starter case was completed, so ${starter} was not written.`,
      );
    }
    return report.close({ files: cases, records: cases }, { verdict, notes, data: { cases: tally } });
  },
});
