import { InputError, show } from "@crossfoot/core";
import { epochMs, isDateTime } from "@crossfoot/core/formats";
import type { CorpusJobOptions } from "@crossfoot/admission-conformance/node";
import type { Values } from "../command.js";
import type { Report } from "../report.js";

export const corpusRootOption = {
  "corpus-root": {
    value: "DIR",
    required: true,
    help: "the corpus in your checkout of VATE, such as conformance/al2-vate-v0.3",
  },
} as const;

/** The same on run, compare and verify-bundle. */
export const corpusJobOptions = {
  ...corpusRootOption,
  report: { value: "FILE", help: "also write VATE's report file here" },
  now: { value: "TIME", help: "the time to put in reports, in place of the clock's" },
} as const;

export function corpusJobOf(values: Values<typeof corpusJobOptions>, { strict, settings }: Report): CorpusJobOptions {
  const { now } = values;
  if (now !== undefined && !isDateTime(now))
    throw new InputError(`--now takes a time such as 2026-07-01T00:00:00Z, not ${show(now)}`);
  return {
    corpusRoot: values["corpus-root"],
    report: values.report,
    strict,
    settings,
    now: now === undefined ? undefined : epochMs(now),
  };
}
