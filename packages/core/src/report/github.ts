import type { Severity } from "../check/finding.js";
import { decideOutcome, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { describePlace, rememberFew, repositoryPath } from "./wording.js";

const COMMANDS: Record<Severity, string> = { error: "error", warning: "warning", info: "notice" };

/**
 * Annotations for GitHub Actions. Users' text appears only inside a command, since the runner looks for commands of
 * the older `##[name]` form anywhere in a plain line.
 */
export function githubReporter({ write, strict = false, pathSeparator }: ReporterOptions): Reporter {
  const toProperty = (text: string): string => printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));
  const toFile = rememberFew((file) => toProperty(repositoryPath(file, pathSeparator)));
  const toTitle = rememberFew(toProperty);

  function annotate(severity: Severity, title: string, message: string, place = ""): void {
    write(`::${COMMANDS[severity]} ${place}title=${toTitle(title)}::${printable(message).replaceAll("%", "%25")}\n`);
  }

  return {
    finding(finding) {
      const { file, line, column, endColumn, rule, severity, message } = finding;
      const position = leadWith("line", line) + leadWith("col", column) + leadWith("endColumn", endColumn);
      const place = file === undefined ? "" : `file=${toFile(file)},${position}`;
      // The log shows the message alone, so it names the place too.
      const where = describePlace(finding);
      annotate(severity, rule, where === "" ? message : `${message} (${where})`, place);
    },
    end(summary, conclusion) {
      const { word, counts, problems, failures, remarks } = decideOutcome(summary, strict, conclusion);
      for (const remark of remarks) annotate("info", "crossfoot", remark);
      for (const problem of problems) annotate("error", "Not checked", problem);
      for (const failure of failures) annotate("error", "crossfoot", failure);
      write(`${word}. ${counts}\n`);
    },
  };
}

function leadWith(name: string, count: number | undefined): string {
  return count === undefined ? "" : `${name}=${count},`;
}
