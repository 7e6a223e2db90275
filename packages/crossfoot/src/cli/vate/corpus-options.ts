import { type ConformanceOptions, JOB_OPTIONS } from "@crossfoot/admission-conformance/node/runner";
import { pickOptions } from "@crossfoot/core";
import { forceOption, type Values } from "../command.js";
import { toFlags } from "../flags.js";
import type { Report } from "../report.js";

export const corpusRootOption = toFlags(JOB_OPTIONS, {
  corpusRoot: [
    "DIR",
    "the corpus in your checkout of VATE, such as conformance/al2-vate-v0.3 or conformance/request-binding-v1",
  ],
});

/** The same on run, compare and verify-bundle. */
export const corpusJobOptions = {
  ...corpusRootOption,
  ...toFlags(JOB_OPTIONS, {
    report: ["FILE", "also write VATE's report file here"],
    now: ["TIME", "the time to put in reports, in place of the clock's"],
  }),
  force: forceOption,
} as const;

export function readCorpusOptions(
  values: Values<typeof corpusJobOptions>,
  { strict, settings }: Report,
): ConformanceOptions {
  return { ...pickOptions(JOB_OPTIONS, values), strict, settings };
}
