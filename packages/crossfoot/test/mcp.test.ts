import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { crossfoot, executable } from "./cli.js";

const TOOLS = ["check", "verify", "explain", "schema", "leak_interval", "vate_check_starter"];
const textOf = (name: string) => readFileSync(repositoryPath(`examples/${name}.json`), "utf8");
const valueOf = (name: string) => JSON.parse(textOf(name));

async function connect(options?: ConstructorParameters<typeof Client>[1]) {
  const client = new Client({ name: "test", version: "0" }, options);
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [executable, "mcp"] }));
  // From here on the client holds each answer to its tool's output schema.
  await client.listTools();
  return client;
}

let client: Client;
beforeAll(async () => void (client = await connect()));
afterAll(() => client.close());

async function call(name: string, given?: Record<string, unknown>): Promise<any> {
  const { content, structuredContent, isError } = await client.callTool({ name, arguments: given });
  expect(JSON.parse((content[0] as any).text)).toEqual(structuredContent);
  return { ...(structuredContent as object), isError };
}

it("lists its tools, all read-only", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(TOOLS);
  for (const { annotations } of tools) expect(annotations).toMatchObject({ readOnlyHint: true, openWorldHint: false });
  expect(tools[5]!.inputSchema).toEqual((await crossfoot(["schema", "vate-starter"])).json());
});

it("serves the 2026 revision of the protocol too", async () => {
  const modern = await connect({ versionNegotiation: { mode: { pin: "2026-07-28" } } });
  const answer = await modern.callTool({ name: "check", arguments: { record: valueOf("aap/right") } });
  await modern.close();
  expect(answer.structuredContent).toMatchObject({ ok: true });
});

it("takes null for an optional argument as left out, but not for a required or unknown one", async () => {
  expect(await call("check", { record: valueOf("aap/right"), as: null })).toMatchObject({ ok: true });
  expect(await call("schema", { kind: null, spec_version: null })).toEqual(await call("schema", {}));
  expect(await call("leak_interval", { k: null, n: 3 })).toMatchObject({
    isError: true,
    findings: [{ pointer: "/k" }],
  });
  expect(await call("schema", { knid: null })).toMatchObject({ isError: true });
});

describe("a rules file that does not compile", () => {
  const record = { rules: [{ id: "a", tool: "pay", deny: "arg.amount > 1" }] };
  const refused = {
    ok: false,
    findings: [expect.objectContaining({ rule: "core/tool-rule", pointer: "/rules/0/deny" })],
  };

  it.each([
    ["check", { record }],
    ["check", { record: JSON.stringify(record) }],
  ])("fails %s", async (tool, given) => expect(await call(tool, given)).toMatchObject(refused));

  it("is answered though the input ends first", async () => {
    const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "check", arguments: { record } } };
    const { status, json } = await crossfoot(["mcp"], { input: `${JSON.stringify(request)}\n` });
    expect([status, json().result.structuredContent]).toMatchObject([0, refused]);
  });
});

describe("verify", () => {
  const files = ["requests.jsonl", "run/report.json", "run/records.jsonl"].map((path) => ({
    path,
    text: readFileSync(repositoryPath("tooling/compat/stored/leak", path), "utf8"),
  }));

  it("is ok only with the evidence", async () => {
    const encoded = files.map(({ path, text }) => ({ path, base64: Buffer.from(text).toString("base64") }));
    expect(await call("verify", { files: encoded })).toMatchObject({ ok: true, verdict: "verified" });
    expect(await call("verify", { files: [files[1]] })).toMatchObject({
      ok: false,
      isError: false,
      verdict: "consistent",
      statement: expect.stringContaining("Missing:"),
    });
  });

  it("refuses a bare path, and two files at one", async () => {
    expect(await call("verify", { files: [{ path: "report.json" }] })).toMatchObject({ isError: true });
    expect(await call("verify", { files: [files[1], files[1]] })).toMatchObject({ isError: true });
  });
});

describe("check", () => {
  it.each(["leak", "aap", "fidelity", "vate"])("says of a %s text what --format json says", async (standard) => {
    const text = textOf(`${standard}/wrong`);
    const { summary, findings } = (await crossfoot(["check", "-", "--format", "json"], { input: text })).json();
    const answer = await call("check", { record: text });
    const { records, errors, warnings, kinds } = summary;
    expect(answer).toMatchObject({ ok: false, isError: false, summary: { records, errors, warnings, kinds } });
    expect(answer.findings).toHaveLength(findings.length);
    for (const finding of findings) {
      const related = finding.related?.map((place: object) => ({ ...place, file: undefined }));
      expect(answer.findings).toContainEqual({ ...finding, file: undefined, related });
    }
    expect(await call("check", { record: valueOf(`${standard}/right`) })).toMatchObject({ ok: true });
  });

  it("gives the right value of a figure", async () => {
    const { findings } = await call("check", { record: valueOf("leak/wrong") });
    expect(findings[0]).toMatchObject({ pointer: "/results/ci95", fix: [0.0624, 0.1605] });
  });

  it("says which record of an array is at fault", async () => {
    const { summary, findings } = await call("check", { record: [valueOf("aap/right"), valueOf("leak/wrong")] });
    expect([summary.records, findings[0].index]).toEqual([2, 1]);
  });

  it("reads YAML, places broken syntax, and takes a kind", async () => {
    expect((await call("check", { record: "results: []\n", as: "vate-starter" })).findings[0]).toMatchObject({
      kind: "vate-starter",
      pointer: "/results",
    });
    expect((await call("check", { record: '{\n"a": 1,\n}' })).findings[0]).toMatchObject({
      rule: "core/syntax",
      line: 2,
    });
  });

  it("counts every finding but sends few, errors first", async () => {
    const noted = { ...valueOf("leak/right"), nite: "" };
    const lines = [...Array(300).fill(noted), valueOf("leak/wrong")].map((record) => JSON.stringify(record));
    const { summary, findings } = await call("check", { record: lines.join("\n") });
    expect(findings).toHaveLength(50);
    expect(findings[0]).toMatchObject({ severity: "error", line: 301 });
    expect(summary).toMatchObject({ records: 301, errors: 1 });
    expect(summary.omitted).toBeGreaterThan(500);
  });

  it("does not send back a huge key", async () => {
    const answer = await call("check", { record: { ...valueOf("vate/right"), ["k".repeat(1e6)]: 1 } });
    expect(answer.ok).toBe(false);
    expect(JSON.stringify(answer).length).toBeLessThan(5000);
  });

  it("refuses a record past the limit and stays up", async () => {
    const { findings } = await call("check", { record: JSON.stringify({ note: "x".repeat(11e6) }) });
    expect(findings[0].rule).toBe("core/limit");
  });
});

it("explains a rule and gives a schema as the CLI does", async () => {
  const rule = "sovereignbench/interval";
  expect(await call("explain", { rule })).toMatchObject(
    (await crossfoot(["explain", rule, "--format", "json"])).json(),
  );
  const { schema } = await call("schema", { kind: "fidelity", spec_version: "0.1.0" });
  expect(schema).toEqual((await crossfoot(["schema", "fidelity", "--spec-version", "0.1.0"])).json());
  expect((await call("schema")).kinds).toContainEqual(expect.objectContaining({ kind: "leak-report" }));
});

// Newcombe (1998), the score method without continuity correction.
it.each([
  [81, 263, 0.308, [0.2553, 0.3662]],
  [15, 148, 0.1014, [0.0624, 0.1605]],
  [0, 20, 0, [0, 0.1611]],
])("gives the interval of %i in %i", async (k, n, rate, ci95) => {
  expect(await call("leak_interval", { k, n })).toMatchObject({ k, n, rate, ci95, isError: false });
});

describe("vate_check_starter", () => {
  const { results } = valueOf("vate/right");

  it("passes right results and fails wrong ones", async () => {
    expect(await call("vate_check_starter", { results })).toMatchObject({ ok: true });
    expect(await call("vate_check_starter", valueOf("vate/wrong"))).toMatchObject({ ok: false });
  });

  it.each([
    ["a string", { results: JSON.stringify(results) }],
    ["nested once more", { results: { results } }],
    ["one projection", results[0]],
  ])("tells a model how to mend results as %s", async (_, given) => {
    const { summary, findings } = await call("vate_check_starter", given);
    expect(summary.errors).toBe(1);
    expect(findings[0].message).toMatch(/\{ ?"results": ?\[/);
  });
});

it.each<[string, Record<string, unknown> | undefined, string, RegExp]>([
  ["check", undefined, "", /the call lacks the required key "record"/],
  ["check", { recrod: {} }, "/recrod", /did you mean "record"/],
  ["check", valueOf("leak/right"), "", /wrap it/],
  ["check", { record: 7 }, "/record", /an object, an array or a string/],
  ["check", { record: " " }, "/record", /nothing to check/],
  ["check", { record: [] }, "/record", /nothing to check/],
  ["check", { record: "examples/leak/right.json" }, "/record", /opens none; give its content/],
  ["check", { record: {}, as: "leak-reprot" }, "/as", /did you mean "leak-report"/],
  ["explain", { rule: "interval" }, "/rule", /did you mean "sovereignbench\/interval"/],
  ["schema", { kind: "fidelity", spec_version: "9" }, "/spec_version", /0\.1\.0/],
  ["leak_interval", { k: "15", n: 148 }, "/k", /remove the quotes/],
  ["leak_interval", { k: 148, n: 15 }, "/k", /swapped/],
  ["leak_interval", { k: 0, n: 0 }, "/n", /1/],
  ["leak_interval", { k: 0.1, n: 148 }, "/k", /whole number/],
])("answers a wrong call of %s with a finding (%#)", async (name, given, pointer, message) => {
  const { isError, findings } = await call(name, given);
  expect(isError).toBe(true);
  expect(findings).toMatchObject([{ severity: "error", pointer, message: expect.stringMatching(message) }]);
  expect((await call("explain", { rule: findings[0].rule })).isError).toBe(false);
});

it("passes over lines that are no messages, and ends with its input", async () => {
  const ping = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
  const { status, json } = await crossfoot(["mcp"], { input: `hello\n{"a":1}\n${ping}\n` });
  expect([status, json()]).toEqual([0, { jsonrpc: "2.0", id: 1, result: {} }]);
});

it("stops checking a text of nothing but faults, and says so", async () => {
  const { ok, summary, findings } = await call("check", { record: "{}\n".repeat(150_000) });
  expect([ok, summary.records, findings[0].rule]).toEqual([false, 100_000, "core/limit"]);
});

it("ends at a message that would fill the heap, before parsing it", async () => {
  const { status, stderr } = await crossfoot(["mcp"], { input: `[${"{},".repeat(2_000_000)}{}]\n` });
  expect([status, stderr]).toEqual([2, expect.stringContaining("more than 2,000,000 opening brackets")]);
});

it("loads the SDK for no other command", async () => {
  const spy = 'process.on("exit", () => console.error(Object.keys(require.cache).join()))';
  const nodeArgs = ["--require", join(scratchFolder({ "spy.cjs": spy }), "spy.cjs")];
  const loaded = async (...args: string[]) => (await crossfoot(args, { nodeArgs })).stderr;
  expect(await loaded("mcp")).toContain("@modelcontextprotocol");
  expect(await loaded("--help")).not.toContain("@modelcontextprotocol");
  expect(await loaded("check", "examples/leak/right.json")).not.toMatch(/@modelcontextprotocol|mcp\.cjs/);
});
