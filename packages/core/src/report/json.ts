import type { Finding } from "../check/finding.js";
import type { Reporter, ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";

/** One JSON object. The findings come first, one to a line, since the summary is known only after them. */
export function jsonReporter({ write }: ReporterOptions): Reporter {
  const opening = '{\n  "findings": [';
  let empty = true;
  return {
    finding(finding) {
      write(`${empty ? opening : ","}\n    ${printable(JSON.stringify(plainFinding(finding)))}`);
      empty = false;
    },
    end(summary, { data, statement, notes } = {}) {
      const rest = JSON.stringify({ summary, ...data, statement, notes }, null, 2)
        .split("\n")
        .slice(1)
        .map(printable);
      write(`${empty ? opening : "\n  "}],\n${rest.join("\n")}\n`);
    },
  };
}

/** A finding as machine formats give it: in a fixed order, and without the source lines. */
export function plainFinding(finding: Finding): Finding {
  const { file, line, column, endColumn, kind, rule, severity, pointer, message, expected, actual, fix } = finding;
  const related = finding.related?.map((place) => ({ file, ...place, excerpt: undefined }));
  return { file, line, column, endColumn, kind, rule, severity, pointer, message, expected, actual, fix, related };
}
