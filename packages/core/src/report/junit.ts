import type { Finding } from "../check/finding.js";
import { decideOutcome, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { describeFinding } from "./text.js";
import { describeBasis, describePlace, repositoryPath } from "./wording.js";

const TOOL = "crossfoot";
/** Counts precede the cases that they count, so cases are held, up to this much. */
const HELD_CHARACTERS = 1024 * 1024;

/** With the `u` flag, a surrogate matches only if it is alone. */
const NOT_IN_XML = /[\ud800-\udfff\ufffe\uffff]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** The element that tells how a case ended. One with only output has passed. */
type Ending = "failure" | "error" | "system-out";

interface Cause {
  message: string;
  type?: string;
}

interface Case {
  ending: Ending;
  xml: string;
}

/**
 * JUnit XML: a suite for each file and a case for each finding. Every suite has its counts. A report too long to hold
 * is written in parts, so a file may have several suites, and the root then has no totals.
 */
export function junitReporter({ write, rules = [], strict = false, pathSeparator }: ReporterOptions): Reporter {
  const suites = new Map<string, Case[]>();
  let [heldCharacters, started, failures] = [0, false, 0];
  let [lastName, repeats] = ["", 0];

  const bases = new Map(rules.map((rule) => [rule.id, describeBasis(rule)]));

  /** `attributes` are those of the test case, as XML. `lines` are printable. */
  function add(suite: string, attributes: string, ending: Ending, cause: Cause, lines: string[]): void {
    const type = cause.type === undefined ? "" : ` type="${escapeLine(cause.type)}"`;
    const why = ending === "system-out" ? "" : ` message="${escapeLine(cause.message)}"${type}`;
    const detail = `<${ending}${why}>${escapeXml(lines.join("\n"))}</${ending}>`;
    // `join` makes one string, where a template would leave a tree of small ones for the collector to copy.
    const xml = [`    <testcase classname="${escapeLine(suite)}" ${attributes}>`, detail, "</testcase>\n"].join("");
    const cases = suites.get(suite);
    if (cases) cases.push({ ending, xml });
    else suites.set(suite, [{ ending, xml }]);
    heldCharacters += xml.length;
    if (ending !== "system-out") failures++;
  }

  function flush(totals = ""): void {
    if (!started) write(`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${TOOL}"${totals}>\n`);
    for (const [name, cases] of suites) {
      write(`  <testsuite name="${escapeLine(name)}"${countCases(cases)}>\n`);
      for (const { xml } of cases) write(xml);
      write("  </testsuite>\n");
    }
    suites.clear();
    [heldCharacters, started] = [0, true];
  }

  /** Viewers merge cases of one name, and one rule can speak twice of one place. */
  function nameCase(finding: Finding): string {
    const name = `${finding.rule} ${describePlace(finding)}`.trim();
    repeats = name === lastName ? repeats + 1 : 1;
    lastName = name;
    return repeats === 1 ? name : `${name} (${repeats})`;
  }

  return {
    finding(finding) {
      const { line, rule, severity, message } = finding;
      const file = finding.file === undefined ? undefined : repositoryPath(finding.file, pathSeparator);
      const place =
        (file === undefined ? "" : ` file="${escapeLine(file)}"`) + (line === undefined ? "" : ` line="${line}"`);
      const ending = severity === "error" || (strict && severity === "warning") ? "failure" : "system-out";
      const lines = describeFinding(finding, bases.get(rule));
      add(file ?? TOOL, `name="${escapeLine(nameCase(finding))}"${place}`, ending, { message, type: rule }, lines);
      if (heldCharacters > HELD_CHARACTERS) flush();
    },
    end(summary, conclusion) {
      const { status, word, counts, problems, failures: reasons, remarks } = decideOutcome(summary, strict, conclusion);
      for (const message of problems)
        add(TOOL, `name="${escapeLine(message)}"`, "error", { message, type: "not checked" }, []);
      // A report with no case at all reads as a broken job, so a clean run gets one.
      if (failures === 0 || conclusion?.verdict !== undefined) {
        const ending = status === 0 ? "system-out" : "failure";
        add(TOOL, 'name="verdict"', ending, { message: reasons[0] ?? counts }, [`${word}. ${counts}`]);
      }
      const lines = remarks.map((remark) => printable(`- ${remark}`));
      if (lines.length > 0) add(TOOL, 'name="notes"', "system-out", { message: "" }, lines);
      flush(countCases([...suites.values()].flat()));
      write("</testsuites>\n");
    },
  };
}

function countCases(cases: readonly Case[]): string {
  const count = (wanted: Ending): number => cases.filter(({ ending }) => ending === wanted).length;
  return ` tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="0"`;
}

/** XML cannot hold most control characters even as references, so they are spelt out. */
function escapeLine(text: string): string {
  return escapeXml(printable(text));
}

function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark).replace(NOT_IN_XML, "\ufffd");
}
