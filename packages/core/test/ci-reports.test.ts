import { hasShared, readShared } from "@crossfoot/testing";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import type { RuleInfo } from "../src/index.js";
import { reporters } from "../src/report/index.js";
import { annotations, note, placeless, rendered, report, warning, wrongRate, xmlElements } from "./ci-reports.js";

const rules: RuleInfo[] = [
  { id: "toy/rate", severity: "error", basis: "arithmetic", summary: "rate is k ÷ n", explanation: "Divide." },
];
const unread = { summary: { files: 0, records: 0, problems: ["no such file: b.json"] } };
const run = (...args: Parameters<typeof report> extends [unknown, ...infer Rest] ? Rest : never) =>
  JSON.parse(report("sarif", ...args)).runs[0];

describe("sarif", () => {
  it("places each result and describes its rule", () => {
    const { results, tool, invocations } = run([warning, wrongRate, note, wrongRate], { rules, version: "1.2.3" });
    expect(results.map(({ level }: any) => level)).toEqual(["warning", "error", "note", "error"]);
    expect(results[1].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "reports/a.json" },
      region: { startLine: 31, startColumn: 13, endColumn: 17 },
    });
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
    expect(tool.driver).toMatchObject({ version: "1.2.3", rules: [{}, { fullDescription: { text: "Divide." } }, {}] });
    expect(invocations[0]).toMatchObject({ executionSuccessful: true, exitCode: 1 });
  });

  it.each([
    ["./a b/#1?.json", "/", "a%20b/%231%3F.json"],
    ["c:a\\b.json", "/", "c%3Aa%5Cb.json"],
    ["/srv/é.json", "/", "file:///srv/%C3%A9.json"],
    [".\\reports\\a.json", "\\", "reports/a.json"],
    ["C:\\work\\a.json", "\\", "file:///C:/work/a.json"],
    ["\\\\host\\share\\a.json", "\\", "file://host/share/a.json"],
  ])("turns %s into a URI", (file, pathSeparator, uri) => {
    const [result] = run([{ ...wrongRate, file }], { pathSeparator }).results;
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe(uri);
  });

  it("does not pass off a job that was not done, or one that strict fails", () => {
    expect(run([], unread).invocations[0]).toEqual({
      executionSuccessful: false,
      exitCode: 2,
      toolExecutionNotifications: [{ level: "error", message: { text: "no such file: b.json" } }],
    });
    const strict = run([warning], { strict: true }).invocations[0];
    expect(strict).toMatchObject({ exitCode: 1, toolExecutionNotifications: [{ level: "error" }] });
    expect(run([warning]).invocations[0]).toMatchObject({ exitCode: 0, toolExecutionNotifications: [] });
  });

  it("lets no value become a link or a placeholder", () => {
    const [result] = run([{ ...wrongRate, message: '[here](1) {0} {"a": {}} } [0.1, 0.2]' }]).results;
    expect(result.message.text).toBe('[here] (1) {{0}} {{"a": {{}}}} }} [0.1, 0.2]');
  });

  it.skipIf(!hasShared)("is valid against the OASIS schema", () => {
    const ajv = new Ajv({ strict: false, unicodeRegExp: false });
    addFormats(ajv);
    const validate = ajv.compile(readShared("schemas/sarif-2.1.0.schema.json") as object);
    const twice = { message: "first here", line: 2, column: 1 };
    const odd = [
      { ...wrongRate, related: [twice, twice, { message: "elsewhere", file: "b.json" }] },
      { ...wrongRate, file: "<stdin> ]]>|%0A\n::\u001b[2J\ud800\\", line: undefined },
      { ...placeless, line: 3, pointer: "/rate" },
    ];
    const conclusion = { notes: ["3 of 4 passed"], data: { tags: 1 } };
    for (const text of [
      report("sarif", []),
      report("sarif", [], unread),
      report("sarif", [wrongRate, warning, note, placeless, ...odd], { rules, version: "0.1.0", conclusion }),
    ]) {
      expect(validate(JSON.parse(text)) ? [] : validate.errors).toEqual([]);
    }
  });
});

describe("junit", () => {
  const totals = (xml: string) => xmlElements(xml)[0]!.attributes;

  it("fails a case for each error, in its file's suite", () => {
    const elements = xmlElements(report("junit", [wrongRate, wrongRate, warning, placeless], { rules }));
    const named = (wanted: string) => elements.filter(({ name }) => name === wanted);
    expect(elements[0]!.attributes).toMatchObject({ tests: "4", failures: "3", errors: "0" });
    expect(named("testsuite").map(({ attributes }) => attributes)).toMatchObject([
      { name: "reports/a.json", tests: "3", failures: "2" },
      { name: "crossfoot", tests: "1", failures: "1" },
    ]);
    expect(new Set(named("testcase").map(({ attributes }) => attributes.name)).size).toBe(4);
    expect(named("failure")[0]!.attributes).toEqual({ message: "0.5 is not 1 ÷ 4", type: "toy/rate" });
    expect(named("failure")[0]!.text).toContain("reports/a.json:31:13");
  });

  it("passes only when the job does", () => {
    expect(totals(report("junit", []))).toMatchObject({ tests: "1", failures: "0", errors: "0" });
    expect(totals(report("junit", [warning]))).toMatchObject({ failures: "0" });
    expect(totals(report("junit", [warning, note], { strict: true }))).toMatchObject({ failures: "1" });
    expect(totals(report("junit", [], unread))).toMatchObject({ tests: "1", errors: "1" });
    expect(totals(report("junit", [], { summary: { errors: 2 } }))).toMatchObject({ failures: "1" });
  });

  it("keeps its suites' counts right when it writes in parts", () => {
    const elements = xmlElements(report("junit", Array(10_000).fill(wrongRate)));
    const counts = elements.filter(({ name }) => name === "testsuite").map(({ attributes }) => +attributes.failures!);
    expect(counts.length).toBeGreaterThan(1);
    expect(counts.reduce((sum, count) => sum + count)).toBe(10_000);
    expect(elements[0]!.attributes).toEqual({ name: "crossfoot" });
  });
});

describe("github", () => {
  it("annotates each finding", () => {
    expect(report("github", [{ ...wrongRate, file: "./a.json" }, placeless]).split("\n")).toEqual([
      "::error file=a.json,line=31,col=13,endColumn=17,title=toy/rate::0.5 is not 1 ÷ 4 (./a.json:31:13 /rate)",
      "::error title=toy/rate::off",
      "Failed. 2 errors and no warnings in 1 record (1 file).",
      "",
    ]);
  });

  it("has an error exactly when the job fails", () => {
    const commands = (text: string) => annotations(text).map(({ command }) => command);
    expect(commands(report("github", [warning, note]))).toEqual(["warning", "notice"]);
    expect(commands(report("github", [warning], { strict: true }))).toEqual(["warning", "error"]);
    expect(commands(report("github", [], unread))).toEqual(["error"]);
  });
});

describe("markdown", () => {
  it("puts errors first", () => {
    const { cells } = rendered(report("markdown", [note, placeless, warning]));
    expect(cells.slice(0, 8)).toEqual([
      ...["error", "", "toy/rate", "off"],
      ...["warning", "reports/a.json:31:13 /rate", "toy/future", "in the future"],
    ]);
  });

  it("heads the report with the outcome", () => {
    const heading = (text: string) => rendered(text).heading;
    expect(heading(report("markdown", [warning]))).toBe("Crossfoot: passed");
    expect(heading(report("markdown", [warning], { strict: true }))).toBe("Crossfoot: failed");
    expect(heading(report("markdown", [], unread))).toBe("Crossfoot: incomplete");
    expect(report("markdown", [], unread)).not.toMatch(/no errors/i);
  });

  it("counts what it does not show, and still shows a late error", () => {
    const { cells, items } = rendered(report("markdown", [...Array(5000).fill(warning), wrongRate]));
    expect(cells).toHaveLength(4 * 101);
    expect(cells[0]).toBe("error");
    expect(items).toEqual(["toy/future: 4,900 more"]);
  });

  it("fits a GitHub comment, and counts every finding and path that it leaves out", () => {
    const long = "<".repeat(900);
    const findings = Array(500).fill({ ...wrongRate, message: long });
    const extras = { summary: { problems: Array(3000).fill(long) }, conclusion: { notes: Array(3000).fill(long) } };
    const text = report("markdown", findings, extras);
    expect(text.length).toBeLessThan(65_536);
    const { cells, items } = rendered(text);
    expect(cells.length).toBeGreaterThan(0);
    expect(items).toEqual([
      ...[long, long, "and 2,998 more"],
      ...[long, long, "and 2,998 more"],
      `toy/rate: ${500 - cells.length / 4} more`,
    ]);
  });
});

it.each(["sarif", "junit", "github"] as const)("%s writes findings as they come", (format) => {
  let written = 0;
  const reporter = reporters[format]({ write: (text) => (written += text.split("is not 1").length - 1) });
  for (let line = 1; line <= 20_000; line++) reporter.finding({ ...wrongRate, line, file: `${line}.json` });
  const before = written;
  reporter.end({ files: 20_000, records: 20_000, errors: 20_000, warnings: 0 });
  expect(before / written).toBeGreaterThan(0.8);
});

describe("a verdict", () => {
  const statement = "Consistent, but not verified. Missing: <its> records.";
  const unproven = { conclusion: { verdict: "unproven", statement } } as const;

  it.each([[[]], [[warning]]])("that is unproven is no pass in any format, with the findings %j", (findings) => {
    expect(run(findings, unproven).invocations[0]).toMatchObject({
      exitCode: 1,
      toolExecutionNotifications: [{ level: "error", message: { text: statement } }],
    });
    const failures = xmlElements(report("junit", findings, unproven)).filter(({ name }) => name === "failure");
    expect(failures.map(({ attributes }) => attributes.message)).toEqual([statement]);
    const github = report("github", findings, unproven);
    expect(annotations(github).at(-1)).toMatchObject({ command: "error", message: statement });
    expect(github).toMatch(/^Unproven\./m);
    expect(rendered(report("markdown", findings, unproven)).heading).toBe("Crossfoot: unproven");
    expect(report("text", findings, unproven).trimEnd().split("\n").at(-1)).toBe(statement);
  });

  it("that fails needs no finding", () => {
    expect(report("github", [], { conclusion: { verdict: "fails" } })).toMatch(/^::error .*\nFailed\./);
  });

  it.each(["sarif", "junit", "github", "markdown", "json"] as const)(
    "that holds still gives its result in %s",
    (format) => {
      const text = report(format, [], { conclusion: { verdict: "holds", statement: "It broke at turn 9" } });
      expect(text).toContain("It broke at turn 9");
      expect(text).not.toMatch(/<failure|::error|"level": "error"|unproven/);
    },
  );
});
