import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import * as look from "../src/report/html/index.js";

const { html, summaryPage, term } = look;
const REPORT = {
  title: "Title",
  summary: { headline: "RESULT", verdict: "holds", reason: "YARDSTICK", next: "NEXT", doubts: [] as string[] },
  sections: [{ heading: "Heading", body: html`SECTION` }],
  verify: "VERIFY",
} as const;

describe("a report page", () => {
  // If this fails, raise LAYOUT_VERSION with the hash: verify would take users' stored pages for edited ones.
  it("does not change without a new edition", () => {
    const [x, y] = [look.stepAxis("x", ["a", "b"]), look.percentAxis("y", 0.4)];
    const points = [
      { x: 0, y: 0.1, interval: [0, 0.2] as const, tone: "bad" as const, title: "t" },
      { x: 1, y: 0.3 },
    ];
    const parts = [
      look.plot({
        description: "d",
        x,
        y,
        series: [{ name: "s", points, line: "solid" }],
        events: [{ x: 1, label: "e" }],
      }),
      look.rateChart({ rows: [{ label: "l", value: 0.1, interval: [0, 0.2], figure: "f" }], yardstick: 0.2 }),
      look.dataTable(["a", "b", "c", { head: "d", holds: "number" }], [[1, 2, 3, 4]]),
      look.keyFigures([{ label: "l", value: 1 }]),
      look.facts([[look.named("n"), look.badge("good", "b")]]),
      look.folded(term("t", "m"), look.command("a", "b c")),
    ];
    const page = summaryPage({ ...REPORT, sections: parts.map((body) => ({ heading: "h", body })), edition: "a/1" });
    const layout = /layout\/\d+/.exec(page)![0];
    expect(`${layout} ${createHash("sha256").update(page).digest("hex").slice(0, 16)}`).toMatchInlineSnapshot(
      `"layout/1 306ac5dd5d9939d3"`,
    );
  });

  it("opens with the result, the yardstick and the next step, and ends with how to verify it", () => {
    expect(summaryPage(REPORT)).toMatch(/RESULT[^]*YARDSTICK[^]*NEXT[^]*SECTION[^]*VERIFY/);
  });

  it.each([
    ["holds", "good", "Yes."],
    ["unproven", "warn", "Not shown."],
    ["fails", "bad", "No."],
  ] as const)("takes its colour and its answer from the verdict %s", (verdict, tone, answer) => {
    const page = summaryPage({ ...REPORT, summary: { ...REPORT.summary, verdict } });
    expect(page).toContain(`class="summary ${tone}"`);
    expect(page).toContain(`${answer} YARDSTICK`);
  });

  it("explains a term where the reader first meets it, whatever order the parts were made in", () => {
    const verify = term("Drift", "a change over time");
    const page = summaryPage({ ...REPORT, verify, terms: [term("drift", "a change over time")] });
    expect(page.match(/a change over time/g)).toHaveLength(1);
    expect(page).toMatch(/<p>RESULT<\/p>.*a change over time[^]*YARDSTICK[^]*<div>Drift<\/div>/);
  });

  it("allows its own script by hash, and none without one", () => {
    const script = 'document.title = "é";';
    const hash = createHash("sha256").update(script).digest("base64");
    expect(summaryPage({ ...REPORT, script })).toContain(`script-src 'sha256-${hash}'"`);
    expect(summaryPage(REPORT)).not.toContain("script");
    expect(() => summaryPage({ ...REPORT, script: '"</SCRIPT>"' })).toThrow(TypeError);
  });

  it("keeps markup, control and direction characters in a name harmless in every part", () => {
    const name = '"><u>\u202e\u2067\u200f\u061c\u001b\u0000\u0085';
    const axis = look.stepAxis(name, [name]);
    const body = [
      [look.named(name), look.badge("bad", name), look.command(name), look.folded(name, name), term(name, name)],
      [look.dataTable([name, name, name, name], [[name]]), look.facts([[name, name]])],
      look.keyFigures([{ label: name, value: name, note: name }]),
      look.rateChart({ rows: [{ label: name, value: 1, figure: name }], axis, caption: name }),
      look.plot({
        description: name,
        x: axis,
        y: axis,
        series: [{ name, points: [{ x: 0, y: 0, title: name }] }],
        events: [{ x: 0, label: name }],
      }),
    ];
    const page = summaryPage({ ...REPORT, title: name, sections: [{ heading: name, body: html`${body}` }] });
    expect(page).not.toMatch(/<u>|[^ -~\n…]/);
    expect(page).toContain("\\u202e\\u2067\\u200f\\u061c\\u001b\\u0000\\u0085");
  });
});

it("quotes a command's arguments for the shell", () => {
  expect(look.command("verify", "a b", "$(x)", "it's").markup.replaceAll("&#39;", "'")).toContain(
    "verify 'a b' '$(x)' 'it'\\''s'",
  );
});

it("draws a rate at its place on the scale", () => {
  const { markup } = look.rateChart({ rows: [{ label: "", value: 0.05, interval: [0.02, 0.2], figure: "" }] });
  expect(markup).toContain('x1="10.00%" x2="100.00%"');
  expect(markup).toContain('cx="25.00%"');
});

it("labels the latest step of a long series", () => {
  const labels = Array.from({ length: 50 }, (_, step) => `step ${step}`);
  const { ticks } = look.stepAxis("", labels);
  expect(ticks.length).toBeLessThanOrEqual(6);
  expect(ticks.at(-1)).toEqual({ at: 49, label: "step 49" });
});
