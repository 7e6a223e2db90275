import type { CorpusJobOptions } from "@crossfoot/admission-conformance/node";
import { timeArgument } from "../arguments.js";
import { forceOption, type Values } from "../command.js";
import type { Report } from "../report.js";

export const corpusRootOption = {
  "corpus-root": {
    value: "DIR",
    required: true,
    help: "the corpus in your checkout of VATE, such as conformance/al2-vate-v0.3 or conformance/request-binding-v1",
  },
} as const;

/** The same on run, compare and verify-bundle. */
export const corpusJobOptions = {
  ...corpusRootOption,
  report: { value: "FILE", help: "also write VATE's report file here" },
  force: forceOption,
  now: { value: "TIME", help: "the time to put in reports, in place of the clock's" },
} as const;

export function readCorpusOptions(
  values: Values<typeof corpusJobOptions>,
  { strict, settings }: Report,
): CorpusJobOptions {
  return {
    corpusRoot: values["corpus-root"],
    report: values.report,
    force: values.force,
    strict,
    settings,
    now: timeArgument("--now", values.now),
  };
}
