import { sep } from "node:path";
import { applySettings, type Finding, optionError, parseSettings, type RuleSettings, show } from "@crossfoot/core";
import { type Conclusion, decideOutcome, type Format, reporters, type Summary } from "@crossfoot/core/report";
import { findConfig, readConfig } from "../node/config.js";
import { rules } from "../standards.js";
import type { ExitStatus, Values } from "./command.js";
import type { Io } from "./io.js";
import { VERSION } from "./version.js";

export const FORMATS = Object.keys(reporters) as Format[];

/** The same on every command that reports findings. */
export const reportOptions = {
  format: { value: "FORMAT", choices: FORMATS, help: "how to report" },
  strict: { help: "fail on warnings too" },
  rule: { value: "ID=LEVEL", multiple: true, help: "set a warning to off or error; may be repeated" },
  config: { value: "FILE", help: "read settings from this file instead of the nearest crossfoot.config.json" },
} as const;

/** For files from someone else. The nearest config file may be theirs, and could turn off the warnings about them. */
export const verifyReportOptions = {
  ...reportOptions,
  config: {
    value: "FILE",
    help: "read settings from this file; by default no config file is read",
    read: (texts: readonly string[]) => texts.at(-1) ?? false,
  },
} as const;

export interface Report {
  /** From the config file and the flags. `add` applies them, so a library call need not. */
  readonly settings: RuleSettings | undefined;
  readonly strict: boolean;
  /** The config file's globs of paths that `check` leaves out. */
  readonly ignore: readonly string[];
  /** The config file's allowances for `leak gate`. */
  readonly allow: readonly string[] | undefined;
  add: (finding: Finding) => void;
  /** Prints the summary, with the errors and warnings that `add` has counted. */
  close: (summary: Omit<Summary, "errors" | "warnings">, conclusion?: Conclusion) => ExitStatus;
}

export async function openReport(
  values: Values<typeof reportOptions> | Values<typeof verifyReportOptions>,
  io: Io,
): Promise<Report> {
  const configPath = values.config ?? findConfig(".");
  const config = typeof configPath !== "string" ? {} : await readConfig(configPath);
  const merged = { ...config.rules, ...parseSettings(Object.fromEntries(values.rule.map(splitRule)), rules) };
  const settings = Object.keys(merged).length > 0 ? merged : undefined;
  const strict = values.strict || config.strict === true;
  const options = { write: io.out, rules, colour: io.colour, strict, version: VERSION, pathSeparator: sep };
  const reporter = reporters[values.format ?? "text"](options);
  const counts = { error: 0, warning: 0, info: 0 };
  return {
    settings,
    strict,
    ignore: config.ignore ?? [],
    allow: config.allow,
    add(found) {
      const finding = applySettings(found, settings);
      if (!finding) return;
      counts[finding.severity]++;
      reporter.finding(finding);
    },
    close({ files, records, ...rest }, conclusion) {
      const { error: errors, warning: warnings } = counts;
      const { problems = [] } = rest;
      // For people, "no errors" beside "no such file" would mislead.
      const nothingDone = files === 0 && problems.length > 0 && (values.format ?? "text") === "text";
      const summary = { files, records, ...rest, errors, warnings };
      if (!nothingDone) reporter.end(summary, conclusion);
      for (const problem of problems) io.say(`crossfoot: ${problem}`);
      return decideOutcome(summary, strict, conclusion).status;
    },
  };
}

/** For `checkFiles`' `onProgress`. */
export function showProgress(io: Io): (bytes: number, total: number | undefined) => void {
  const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
  return (bytes, total) => io.progress(`Checked ${megabytes(bytes)}${total ? ` of ${megabytes(total)}` : ""}`);
}

function splitRule(text: string): [string, string] {
  const [, id, level] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (id !== undefined && level !== undefined) return [id, level];
  throw optionError(`--rule takes ID=LEVEL, as in core/misspelt-key=off, not ${show(text)}`);
}
