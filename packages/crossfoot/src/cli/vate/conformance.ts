// What the commands on a conformance corpus share.
import { statSync } from "node:fs";
import {
  type ConformanceOptions,
  type ConformanceResult,
  JOB_OPTIONS,
} from "@crossfoot/admission-conformance/node/runner";
import { optionError, pickOptions, show, summaryLines } from "@crossfoot/core";
import { isDateTime } from "@crossfoot/core/formats";
import { withFileErrors } from "@crossfoot/core/node";
import { type ExitStatus, forceOption, type Values } from "../command.js";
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

/** A slip in a path is exit status 2 on every command. The library would report it as a fault of the corpus. */
export function requirePaths(...paths: (string | undefined)[]): void {
  for (const path of paths) if (path) withFileErrors("read", path, () => statSync(path));
}

export function readCorpusOptions(
  values: Values<typeof corpusJobOptions>,
  { strict, settings }: Report,
): ConformanceOptions {
  return { ...pickOptions(JOB_OPTIONS, values), strict, settings };
}

/** The same on run and compare. */
export const publicationOptions = {
  "implementation-report": { value: "FILE", help: "also write an implementation report here" },
  "implementation-report-uri": { value: "URI", help: "where that report will be published" },
  "conformance-report-uri": {
    value: "URI",
    help: "where the conformance report will be (default: the path of --report)",
  },
  "publication-controlled-origin": { value: "ORIGIN", help: "the site or repository that is yours" },
  "publication-published-at": { value: "TIME", help: "when the implementation report is published" },
  "publication-immutability": {
    value: "LEVEL",
    choices: ["content_addressed", "release_asset", "git_commit", "versioned_url", "mutable_url"],
    help: "how firmly its URI is tied to its content",
  },
  "proof-uri": { value: "URI", help: "where a signature over the reports can be had" },
  "proof-format": {
    value: "FORMAT",
    choices: ["detached_jws", "signed_git_tag", "sigstore_bundle", "other"],
    help: "that signature's form",
  },
  "proof-key-ref": { value: "KEY", help: "the key or identity that made it" },
  "proof-covered-artifact": {
    value: "NAME",
    choices: ["implementation_report", "conformance_report", "sut_results", "release_bundle"],
    help: "what it covers",
  },
} as const;

type Flag = keyof typeof publicationOptions;

/** Any of the first flags needs all of the second. */
const DEPENDENCIES: readonly (readonly [Flag[], Flag[]])[] = [
  [
    ["publication-controlled-origin", "publication-published-at", "publication-immutability", "proof-uri"],
    ["implementation-report", "implementation-report-uri", "conformance-report-uri"],
  ],
  [["proof-format", "proof-key-ref", "proof-covered-artifact"], ["proof-uri"]],
];

export function readReportOptions(
  values: Values<typeof publicationOptions>,
): ConformanceOptions["implementationReport"] {
  // A script's unset variable gives an empty value, which counts as none.
  const text = (flag: Flag): string | undefined => (values[flag] === "" ? undefined : values[flag]);
  for (const [flags, needed] of DEPENDENCIES) {
    const [given, missing] = [flags.find(text), needed.find((flag) => !text(flag))];
    if (given && missing) throw optionError(`--${given} needs --${missing}`);
  }
  const publishedAt = text("publication-published-at");
  if (publishedAt !== undefined && !isDateTime(publishedAt)) {
    throw optionError(`--publication-published-at takes a time such as 2026-07-01T00:00:00Z, not ${show(publishedAt)}`);
  }
  const [path, uri, proofUri] = [text("implementation-report"), text("implementation-report-uri"), text("proof-uri")];
  if (path === undefined) return undefined;
  const publication = {
    uri,
    controlled_origin: text("publication-controlled-origin"),
    published_at: publishedAt,
    immutability: values["publication-immutability"],
  };
  const proof = {
    format: values["proof-format"] ?? "other",
    key_ref: text("proof-key-ref"),
    covered_artifact: values["proof-covered-artifact"],
  };
  return {
    path,
    conformanceReportUri: text("conformance-report-uri"),
    publication: uri === undefined ? undefined : publication,
    proofs: proofUri === undefined ? undefined : [{ ...proof, uri: proofUri }],
  };
}

export function closeConformance(
  report: Report,
  { findings, tally, summary, report: file }: ConformanceResult,
): ExitStatus {
  findings.forEach(report.add);
  const files = file.corpus.artifact_count + (file.sut_results ? 1 : 0);
  const failing = file.cases.filter(({ pass }) => !pass).map(({ case_id: id }) => id);
  const data = { cases: tally, notPassed: failing };
  return report.close(
    { files, records: tally.total },
    { verdict: summary.verdict, notes: summaryLines(summary), data },
  );
}
