import { marked } from "marked";
import { SaxesParser } from "saxes";
import type { Finding } from "../src/index.js";
import { type Conclusion, type Format, type ReporterOptions, reporters, type Summary } from "../src/report/index.js";

export const wrongRate: Finding = {
  file: "reports/a.json",
  line: 31,
  column: 13,
  endColumn: 17,
  kind: "toy",
  rule: "toy/rate",
  severity: "error",
  pointer: "/rate",
  message: "0.5 is not 1 ÷ 4",
  expected: 0.25,
  actual: 0.5,
};
export const warning: Finding = { ...wrongRate, rule: "toy/future", severity: "warning", message: "in the future" };
export const note: Finding = { ...wrongRate, rule: "toy/self", severity: "info", message: "self-reported" };
export const placeless: Finding = { kind: "toy", rule: "toy/rate", severity: "error", pointer: "", message: "off" };

type Extras = Partial<ReporterOptions> & { summary?: Partial<Summary>; conclusion?: Conclusion };

export function report(format: Format, findings: Finding[], { summary, conclusion, ...options }: Extras = {}) {
  let text = "";
  const reporter = reporters[format]({ write: (part) => (text += part), ...options });
  findings.forEach((finding) => reporter.finding(finding));
  const count = (wanted: string) => findings.filter(({ severity }) => severity === wanted).length;
  reporter.end({ files: 1, records: 1, errors: count("error"), warnings: count("warning"), ...summary }, conclusion);
  return text;
}

/** Every element in document order. Throws unless the XML is well formed. */
export function xmlElements(xml: string) {
  const elements: { name: string; attributes: Record<string, string>; text: string }[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ name, attributes: { ...attributes }, text: "" }));
  parser.on("text", (text) => text.trim() && (elements.at(-1)!.text += text));
  parser.write(xml).close();
  return elements;
}

/** The workflow commands among the lines, decoded as the runner decodes them. */
export function annotations(text: string) {
  const decode = (part: string, codes: RegExp) => part.replace(codes, decodeURIComponent);
  return text.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, command, given, message] = /^\s*::(\S+?)(?: (.*?))?::(.*)$/s.exec(line) ?? [];
    if (!command) return [];
    const pairs = (given ?? "").split(",").map((pair) => /^(.*?)=(.*)$/s.exec(pair)!);
    const properties = Object.fromEntries(pairs.map(([, key, value]) => [key, decode(value!, /%(25|0D|0A|3A|2C)/g)]));
    return { command, ...properties, message: decode(message!, /%(25|0D|0A)/g) } as Record<string, string>;
  });
}

/** What a reader of the rendered Markdown sees: its tags, and the text of its cells and list items. */
export function rendered(markdown: string) {
  const elements = xmlElements(`<body>${marked.parse(markdown, { async: false })}</body>`);
  const texts = (tag: string) =>
    elements.filter(({ name }) => name === tag).map(({ text }) => text.replaceAll("\u2060", ""));
  return { tags: elements.map(({ name }) => name), heading: texts("h2")[0], cells: texts("td"), items: texts("li") };
}
