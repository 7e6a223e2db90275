// Users' text in file names, keys, values, problems and notes stays text in every CI format.
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Format, printable } from "../src/report/index.js";
import { annotations, rendered, report, wrongRate, xmlElements } from "./ci-reports.js";

const AWKWARD = [
  ...["]]>]]>", "<script>alert(1)</script>", "<!-- x", "&amp; &#10;", `"'`, "a|b", "a\\|b", "\\", "%0A", "%25"],
  ...["\n::error::x", "\r::stop-commands::x", "::warning::x", "##[error]x", "a,line=1::b", "\u001b[2J", "\u009b1m"],
  ...["\u0000", "\u202eabc", "\u2028", "[a](b)", "![a](b)", "`a`", "**a**", "_a_", "a_b_c", "~~a~~", "$a$", "# a"],
  ...["- a", "1. a", "---", "> a", "https://example.com", "www.example.com", "a@example.com", "@team #1", "é😀"],
];
const NOT_TEXT = ["\ud800", "\udc00", "\uffff"];

function reportWith(format: Format, text: string): string {
  const related = [{ message: text, line: 1, column: 1 }];
  const excerpt = { text, column: 1 };
  const finding = { ...wrongRate, file: text, pointer: `/${text}`, message: text, actual: text, excerpt, related };
  return report(format, [finding], { summary: { problems: [text] }, conclusion: { notes: [text] } });
}

const checks: Record<string, (text: string, output: string) => void> = {
  sarif(text, output) {
    const [result] = JSON.parse(output).runs[0].results;
    expect(result.properties).toMatchObject({ actual: text, pointer: `/${text}` });
    expect(decodeURIComponent(result.locations[0].physicalLocation.artifactLocation.uri)).toBe(text);
  },
  junit(text, output) {
    const elements = xmlElements(output);
    expect(elements.map(({ name }) => name)).toEqual(xmlElements(reportWith("junit", "a")).map(({ name }) => name));
    expect(elements[2]!.attributes.file).toBe(printable(text));
    expect(elements[3]!.attributes.message).toBe(printable(text));
  },
  github(text, output) {
    const shown = printable(text);
    const file = text.split(/([\r\n])/).map((part, index) => (index % 2 ? part : printable(part)));
    expect(annotations(output)).toMatchObject([
      { command: "error", file: file.join(""), line: "31", message: `${shown} (${shown}:31:13 /${shown})` },
      { command: "notice", message: shown },
      { command: "error", message: shown },
    ]);
    expect(output.split("\n")).toHaveLength(5);
  },
  markdown(text, output) {
    const { tags, cells, items } = rendered(output);
    const shown = printable(text);
    expect(tags).toEqual(rendered(reportWith("markdown", "a")).tags);
    expect(cells).toEqual(["error", `${shown}:31:13 /${shown}`, "toy/rate", shown]);
    expect(items).toEqual([shown, shown]);
  },
};

describe.each(Object.keys(checks) as Format[])("%s", (format) => {
  function expectText(text: string) {
    const output = reportWith(format, text);
    checks[format]!(text, output);
    for (const line of output.split("\n")) expect(printable(line)).toBe(line);
    if (format !== "github") expect(output).not.toMatch(/^\s*::/m);
  }

  it.each(AWKWARD)("keeps %j as text", expectText);

  it("keeps any run of them as text", () => {
    const runs = fc.array(fc.constantFrom(...AWKWARD), { minLength: 2, maxLength: 3 }).map((parts) => parts.join(""));
    fc.assert(fc.property(runs, expectText), { seed: SEED, numRuns: 200 });
  });
});

it.each(NOT_TEXT)("%j, which XML and URIs cannot hold, is replaced", (text) => {
  expect(xmlElements(reportWith("junit", text))[3]!.attributes.message).toBe("\ufffd");
  const [result] = JSON.parse(reportWith("sarif", text)).runs[0].results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toMatch(/^%EF%BF%B[DF]$/);
});

it("prints more notes than a call can take as arguments", () => {
  const notes = Array.from({ length: 300_000 }, (_, index) => `note ${index}`);
  expect(report("text", [], { conclusion: { notes } })).toContain("note 299999\n");
});
