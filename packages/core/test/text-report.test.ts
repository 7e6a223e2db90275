import { expect, it } from "vitest";
import { html } from "../src/report/html/index.js";
import { type Format, reporters } from "../src/report/index.js";
import { read, right, tally, wrong } from "./toy.js";

async function report(text: string, format: Format = "text", file = "a.json") {
  let output = "";
  const reporter = reporters[format]({ write: (part) => (output += part), rules: tally.rules });
  const results = await read(text, file);
  const findings = results.flatMap((result) => result.findings);
  findings.forEach((finding) => reporter.finding(finding));
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const kinds = [{ kind: "tally", title: "tally", records: 1, checked: tally.checked, notChecked: tally.notChecked }];
  reporter.end({ files: 1, records: results.length, errors, warnings: 0, kinds });
  return output;
}

it("marks the value on its source line, past tabs and wide characters", async () => {
  expect(await report('{\n\t"tally_id": "日本", "total": 40,\n"parts": [3]}')).toContain(
    [
      "error[toy/sum]: not 3",
      " --> a.json:2:29  /total",
      '2 |   "tally_id": "日本", "total": 40,',
      "  |                                ^^",
      "  = fix: 3",
      "  = basis: arithmetic",
    ].join("\n"),
  );
});

it("shows only the neighbourhood of a finding on a long line", async () => {
  const output = await report(JSON.stringify({ extra: "x".repeat(5000), ...wrong }));
  expect(output.length).toBeLessThan(600);
  expect(output).toContain('"total":4');
});

it("says what a clean result covers", async () => {
  expect(await report(JSON.stringify(right))).toMatch(/checked +the total\n +not checked +the parts/);
});

it("sums up like findings for people, and keeps them all for programs", async () => {
  const text = `${JSON.stringify(wrong)}\n`.repeat(1500);
  expect(await report(text)).toContain("error[toy/sum]: 1,480 more");
  expect(JSON.parse(await report(text, "json")).findings).toHaveLength(1500);
});

it.each(["text", "json"] as const)("%s lets no control character of a user's through", async (format) => {
  const awkward = "\u001b[2J\u009b\u202e\r\n::error::x ##[error]";
  const output = await report(JSON.stringify({ ...right, [awkward]: 1, status: awkward }), format, awkward);
  expect([...output].filter((character) => "\u001b\u009b\u202e\r".includes(character))).toEqual([]);
  expect(output).not.toMatch(/^\s*::|##\[/m);
});

it("html escapes text and leaves markup", () => {
  expect(html`<p title="${'"'}">${["<b>", html`<br>`, 0, false]}</p>`.markup).toBe(
    '<p title="&#34;">&#60;b&#62;<br>0</p>',
  );
});
