import type { Finding } from "../check/finding.js";
import { decideOutcome, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { describeFinding } from "./text.js";
import { describeBasis, LONE_SURROGATE, repositoryPath, describePlace } from "./wording.js";

const TOOL = "crossfoot";
/** Counts precede the cases that they count, so cases are held, up to this much. */
const HELD_CHARACTERS = 1024 * 1024;

/** The element that tells how a case ended. One with only output has passed. */
type Ending = "failure" | "error" | "system-out";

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

  function add(suite: string, place: Attributes, ending: Ending, attributes: Attributes, lines: string[]): void {
    const detail = element(ending, ending === "system-out" ? {} : attributes, lines.map(xmlText).join("\n"));
    const xml = `    ${element("testcase", { classname: suite, ...place }, detail)}\n`;
    const cases = suites.get(suite) ?? [];
    suites.set(suite, cases);
    cases.push({ ending, xml });
    heldCharacters += xml.length;
    if (ending !== "system-out") failures++;
  }

  function flush(totals?: Attributes): void {
    if (!started)
      write(`<?xml version="1.0" encoding="UTF-8"?>\n${startTag("testsuites", { name: TOOL, ...totals })}\n`);
    for (const [name, cases] of suites) {
      write(
        `  ${element("testsuite", { name, ...countCases(cases) }, `\n${cases.map(({ xml }) => xml).join("")}  `)}\n`,
      );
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
      const { line, severity, message } = finding;
      const file = finding.file === undefined ? undefined : repositoryPath(finding.file, pathSeparator);
      const rule = rules.find(({ id }) => id === finding.rule);
      const fails = severity === "error" || (strict && severity === "warning");
      const lines = describeFinding(finding, rule && describeBasis(rule));
      const place = { name: nameCase(finding), file, line };
      add(file ?? TOOL, place, fails ? "failure" : "system-out", { message, type: finding.rule }, lines);
      if (heldCharacters > HELD_CHARACTERS) flush();
    },
    end(summary, conclusion) {
      const { status, word, counts, problems, failures: reasons, remarks } = decideOutcome(summary, strict, conclusion);
      for (const message of problems) add(TOOL, { name: message }, "error", { message, type: "not checked" }, []);
      // A report with no case at all reads as a broken job, so a clean run gets one.
      if (failures === 0 || conclusion?.verdict !== undefined) {
        const ending = status === 0 ? "system-out" : "failure";
        add(TOOL, { name: "verdict" }, ending, { message: reasons[0] ?? counts }, [`${word}. ${counts}`]);
      }
      const lines = remarks.map((remark) => `- ${remark}`);
      if (lines.length > 0) add(TOOL, { name: "notes" }, "system-out", {}, lines);
      flush(countCases([...suites.values()].flat()));
      write("</testsuites>\n");
    },
  };
}

function countCases(cases: readonly Case[]): Attributes {
  const count = (wanted: Ending): number => cases.filter(({ ending }) => ending === wanted).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: 0 };
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

type Attributes = Record<string, string | number | undefined>;

/** One line of text. XML cannot hold most control characters even as references, so they are spelt out. */
function xmlText(text: string): string {
  return printable(text)
    .replace(LONE_SURROGATE, "\ufffd")
    .replace(/[&<>"\ufffe\uffff]/g, (mark) => ENTITIES[mark] ?? "\ufffd");
}

function startTag(name: string, attributes: Attributes): string {
  const given = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${xmlText(String(value))}"`,
  );
  return `<${name}${given.join("")}>`;
}

/** `content` is XML already. */
function element(name: string, attributes: Attributes, content: string): string {
  return `${startTag(name, attributes)}${content}</${name}>`;
}
