// A program written against the release. It must go on compiling and passing as it is.
import {
  type CheckResult,
  defineKind,
  defineStandard,
  type Finding,
  findingOf,
  InputError,
  isArray,
  isInputError,
  isObject,
  type Rule,
  type Shape,
  shapeRuntime,
  show,
} from "@crossfoot/core";
import { agreesWith, type Interval, wilson } from "@crossfoot/core/figures";
import { epochMs, isDateTime } from "@crossfoot/core/formats";
import { html } from "@crossfoot/core/html";
import { LineProcess, type LineReply, readRecord, withLock, writeFileAtomic } from "@crossfoot/core/node";
import { checkText, fixText } from "@crossfoot/core/read";
import { type Reporter, reporters, type Summary } from "@crossfoot/core/report";
import { McpServer } from "@modelcontextprotocol/server";
import { check, findSchema, type KindId, type Result, sovereignbench } from "crossfoot";
import { audit } from "crossfoot/aap/audit";
import { registerTools } from "crossfoot/mcp";
import { checkFiles, type Config, findConfig, readConfig } from "crossfoot/node";
import { expect, it } from "vitest";
import { readJson, storedCopy } from "./stored.js";

interface Sum {
  parts: number[];
  total: number;
}

const shape: Shape<Sum> = {
  schema: {
    type: "object",
    required: ["parts", "total"],
    properties: { parts: { type: "array" }, total: { type: "number" } },
  },
  fits: (value): value is Sum => isObject(value) && isArray(value.parts) && typeof value.total === "number",
};
const addsUp: Rule<Sum> = {
  id: "own/total",
  severity: "error",
  basis: "arithmetic",
  summary: "The total is the sum of the parts",
  explanation: "Add them again.",
  fixable: true,
  check({ parts, total }, context) {
    const sum = parts.reduce((a, b) => a + b, 0);
    if (sum !== total) context.report({ pointer: "/total", message: "is not " + show(sum), fix: sum });
  },
};
const sumKind = defineKind({
  id: "sum",
  title: "Sum",
  shape,
  signature: ["parts", "total"],
  rules: [addsUp],
  checked: ["the total"],
  notChecked: [],
});

it("defines a kind, and reads, fixes and reports its records", async () => {
  const { kinds } = defineStandard({ id: "own", title: "Own", kinds: [sumKind] });
  const text = '{"parts":[1,2],"total":4}';
  const [result]: CheckResult[] = await checkText(text, { kinds, file: "sum.json" });
  expect(result?.findings).toMatchObject([{ rule: "own/total", severity: "error", line: 1, column: 24 }]);

  const path = storedCopy("config")("sum.json");
  await withLock(path, 1000, async () => writeFileAtomic(path, (await fixText(text, { kinds })).content));
  const sum: Sum = await readRecord(path, sumKind);
  expect(sum.total).toBe(3);

  let written = "";
  const reporter: Reporter = reporters.json({ write: (part) => (written += part) });
  const finding: Finding = findingOf(addsUp, "sum", { pointer: "/total", message: "is wrong" });
  reporter.finding(finding);
  reporter.end({ files: 1, records: 1, errors: 1, warnings: 0 });
  expect(JSON.parse(written)).toMatchObject({ summary: { errors: 1 }, findings: [{ pointer: "/total" }] });
});

it("uses core's helpers", async () => {
  const [lower]: Interval = wilson(15, 148);
  expect(agreesWith(0.0624, lower)).toBe(true);
  expect([isDateTime("1970-01-01T00:00:01Z"), epochMs("1970-01-01T00:00:01Z")]).toEqual([true, 1000]);
  expect(JSON.stringify(html`<p>${"a<b"}</p>`)).toMatch(/<p>a&(lt|#60);b<\/p>/);
  expect(shapeRuntime.codePoints("a😀")).toBe(2);
  const error = new InputError("no", { hint: "yes" });
  expect([isInputError(error), error.code, error.hint]).toEqual([true, "CROSSFOOT_INPUT", "yes"]);

  const echo = new LineProcess('node -e "process.stdin.pipe(process.stdout)"');
  const reply: LineReply = await echo.ask("{}", 60_000);
  await echo.close();
  expect(reply).toMatchObject({ ok: true, line: "{}" });
});

it("checks with the umbrella and a stored config", async () => {
  const at = storedCopy("config");
  const config: Config = await readConfig(findConfig(at("."))!);
  expect(config).toEqual({ strict: true, rules: { "aap/self-audit": "off" } });
  const { rules } = await readConfig(at("other.yaml"));
  const findings: Finding[] = [];
  const summary: Summary = await checkFiles([at("self-audited.json")], {
    rules,
    onFinding: (one) => findings.push(one),
  });
  expect([summary.records, summary.errors, findings[0]?.rule]).toEqual([1, 1, "aap/self-audit"]);

  const as: KindId = "aap-verification";
  const record = readJson(at("self-audited.json"));
  const result: Result = check(record, { as, now: new Date() });
  expect(result.ok && result.kind === "aap-verification" && result.value.agent_id).toBe("frost-watch");
  expect(audit([record], { partial: true }).ok).toBe(true);
  expect(findSchema("leak-report")).toMatchObject({ required: sovereignbench.leakReportKind.schema.required });
  expect(() => registerTools(new McpServer({ name: "own", version: "1" }))).not.toThrow();
});
