import { canonicalJson } from "@crossfoot/admission-conformance/canonical";
import {
  caseQuestions,
  commandImplementation,
  TEST_OPTIONS,
  testImplementation,
} from "@crossfoot/admission-conformance/node";
import { formatCount, optionError } from "@crossfoot/core";
import { runInterruptibly } from "@crossfoot/core/node/run";
import { defineCommand, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { timeoutFlag } from "../options.js";
import { openReport, reportOptions } from "../report.js";
import { corpusRootOption } from "./conformance.js";

const DEFAULT_TIMEOUT_SECONDS = 10;

export default defineCommand({
  summary: "Test a verifier in any language on the corpus's cases",
  description:
    "Your command reads one line of JSON for each case and writes one line with its verdict. The expected answer is never sent. If it crashes or hangs, that case fails and the command is started again. A skipped case leaves the test unproven, with exit status 1; choose cases with --case. Use vate compare on the results file to judge the named checks too.",
  options: {
    command: { value: "COMMAND", help: "the implementation, run by the shell" },
    ...corpusRootOption,
    ...toFlags(TEST_OPTIONS, {
      out: ["FILE", "write the SUT results here"],
      starter: ["FILE", "write the starter submission here"],
      seed: ["N", "fix the opaque ids and the order of the cases"],
      now: ["TIME", "the time to put in the results, in place of the clock's"],
    }),
    force: forceOption,
    case: { value: "ID", multiple: true, help: "send only this case; may be repeated" },
    "show-input": { help: "print the lines that would be sent, and run nothing" },
    timeoutMs: timeoutFlag("for each reply", DEFAULT_TIMEOUT_SECONDS),
    "implementation-name": { value: "NAME", help: "the name to put in the results" },
    "implementation-version": { value: "VERSION", help: "the version to put in the results" },
    "implementation-language": { value: "LANGUAGE", help: "the language to put in the results" },
    ...reportOptions,
  },
  examples: [
    'crossfoot vate test --corpus-root conformance/al2-vate-v0.3 --command "python3 verifier.py" --out results.json',
  ],
  async run(_, values, io) {
    const { corpusRoot, command = "", out, starter, force, now, timeoutMs } = values;
    const selection = { cases: values.case, seed: values.seed };
    if (values["show-input"]) {
      for (const question of caseQuestions(corpusRoot, selection).values()) io.out(`${canonicalJson(question)}\n`);
      return 0;
    }
    if (command.trim() === "") throw optionError("--command COMMAND is required");
    const about = {
      name: values["implementation-name"] ?? "unnamed",
      type: "verifier",
      version: values["implementation-version"] ?? "not stated",
      language: values["implementation-language"] ?? "not stated",
    };
    const report = await openReport(values, io);

    const implementation = commandImplementation(command, timeoutMs);
    const onProgress = (done: number, total: number): void => io.progress(`Case ${done} of ${total}`);
    const job = { corpusRoot, implementation, about, out, starter, force, now, onProgress, ...selection };
    const { verdict, tally, findings, starterCases } = await runInterruptibly(() =>
      testImplementation(job).finally(() => implementation.close()),
    );

    for (const finding of findings) report.add(out === undefined ? finding : { ...finding, file: out });
    const { cases, right, wrong, errored, skipped } = tally;
    const notes = [
      `Of ${formatCount(cases, "case")}: ${right} right, ${wrong} wrong, ${errored} with no answer, ${skipped} skipped.`,
      out === undefined
        ? "To keep the results, give --out FILE."
        : `Wrote ${out}; vate compare judges its named checks too.`,
    ];
    if (verdict === "unproven")
      notes.push("Unproven: answer the skipped cases, or name those that you cover with --case.");
    if (starter !== undefined) {
      notes.push(
        starterCases > 0
          ? `Wrote ${starter} with ${formatCount(starterCases, "case")}.`
          : `No starter case was completed, so ${starter} was not written.`,
      );
    }
    return report.close({ files: cases, records: cases }, { verdict, notes, data: { cases: tally } });
  },
});
