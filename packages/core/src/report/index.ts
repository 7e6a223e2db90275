import { githubReporter } from "./github.js";
import { jsonReporter } from "./json.js";
import { junitReporter } from "./junit.js";
import { markdownReporter } from "./markdown.js";
import type { Reporter, ReporterOptions } from "./reporter.js";
import { sarifReporter } from "./sarif.js";
import { textReporter } from "./text.js";

/** By the name that `--format` takes. */
export const reporters = {
  text: textReporter,
  json: jsonReporter,
  sarif: sarifReporter,
  junit: junitReporter,
  github: githubReporter,
  markdown: markdownReporter,
} as const satisfies Record<string, (options: ReporterOptions) => Reporter>;

export type Format = keyof typeof reporters;

export { toPlainFinding } from "./json.js";
export { decideOutcome } from "./reporter.js";
export type { Conclusion, KindSummary, Reporter, ReporterOptions, Summary } from "./reporter.js";
export { alignColumns, printable, quoteForShell } from "./terminal-text.js";
export { describeFinding, type Paint } from "./text.js";
export { describeBasis } from "./wording.js";
