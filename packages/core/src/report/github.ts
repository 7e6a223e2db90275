import type { Severity } from "../check/finding.js";
import { decideOutcome, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { repositoryPath, describePlace } from "./wording.js";

const COMMANDS: Record<Severity, string> = { error: "error", warning: "warning", info: "notice" };

type Properties = Record<string, string | number | undefined>;

/**
 * Annotations for GitHub Actions. Users' text appears only inside a command, since the runner looks for commands of
 * the older `##[name]` form anywhere in a plain line.
 */
export function githubReporter({ write, strict = false, pathSeparator }: ReporterOptions): Reporter {
  function annotate(severity: Severity, properties: Properties, message: string): void {
    const given = Object.entries(properties).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${printable(String(value).replace(/[%\r\n:,]/g, encodeURIComponent))}`,
    );
    write(`::${COMMANDS[severity]} ${given.join(",")}::${printable(message).replaceAll("%", "%25")}\n`);
  }

  return {
    finding(finding) {
      const { file, line, column, endColumn, rule, severity, message } = finding;
      const place =
        file === undefined ? {} : { file: repositoryPath(file, pathSeparator), line, col: column, endColumn };
      // The log shows the message alone, so it names the place too.
      const where = describePlace(finding);
      annotate(severity, { ...place, title: rule }, where === "" ? message : `${message} (${where})`);
    },
    end(summary, conclusion) {
      const { word, counts, problems, failures, remarks } = decideOutcome(summary, strict, conclusion);
      for (const remark of remarks) annotate("info", { title: "crossfoot" }, remark);
      for (const problem of problems) annotate("error", { title: "Not checked" }, problem);
      for (const failure of failures) annotate("error", { title: "crossfoot" }, failure);
      write(`${word}. ${counts}\n`);
    },
  };
}
