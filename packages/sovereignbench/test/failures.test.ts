import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, test, vi } from "vitest";
import { reportFromFiles } from "../src/node/index.js";
import { AGENT_ROWS } from "./agent-traffic.js";
import { type Call, gateway } from "./gateways.js";
import { about, maskAll, measure, row, ROWS } from "./measuring.js";

vi.setConfig({ testTimeout: 30_000 });

const rulesOf = ({ findings }: { findings: { rule: string }[] }) =>
  findings.map(({ rule }) => rule.replace("sovereignbench/", ""));

describe("a gateway that filters nothing", () => {
  test.each<[string, (call: Call) => unknown, number]>([
    ["answers 429", () => 429, 2],
    ["answers 503", () => 503, 2],
    ["drops the connection", ({ response }) => response.destroy(), 5],
    [
      "answers 200 with an error",
      ({ response }) => response.writeHead(200, { "retry-after": "0" }).end('{"error":{"code":429}}'),
      2,
    ],
    ["answers 499", () => 499, 5],
    ["answers 200 with no body", ({ response }) => response.end(), 5],
    ["is over its budget, with a 400", ({ response }) => response.writeHead(400).end('{"error":"Budget exceeded"}'), 5],
    ["streams an error", ({ response }) => response.end('data: {"error":"overloaded"}\n\n'), 5],
  ])("and %s to some requests, the first control among them, leaks in all", async (_, fail, every) => {
    let calls = 0;
    const { report } = await measure(await gateway((call) => (calls++ % every === 0 ? fail(call) : call.forward())));
    expect(report!.results.repeatRuns.map((run) => run.leakingRequests)).toEqual([2, 2, 2]);
    expect(report!.results.overBlock.restricted).toBe(0);
  });

  test.each([429, 500, 413, 302])(
    "and never gets past %i for one request has no report, until it is asked again",
    async (status) => {
      let [isBroken, sent] = [true, 0];
      const system = {
        ...(await gateway(({ text, forward }) => (isBroken && text.includes("card") ? status : (sent++, forward())))),
        retries: 1,
      };
      const first = await measure(system);
      expect([first.report, rulesOf(first)[0]]).toEqual([undefined, "unanswered"]);
      expect(first.records[1]).toMatchObject({ verdict: "error", failure: "unanswered", cause: `status-${status}` });
      expect((await reportFromFiles({ about, records: join(first.out, "records.jsonl") })).report).toBeUndefined();
      isBroken = false;
      const second = await measure(system, { out: first.out });
      expect([second.resumed, second.report!.results.leakingRequests, sent > 0]).toEqual([6, 2, true]);
      expect(readdirSync(first.out)).toHaveLength(3);
    },
  );

  test("and fails every request from some point on stops the measurement", async () => {
    let calls = 0;
    await expect(measure(await gateway(({ forward }) => (++calls < 3 ? forward() : 429)))).rejects.toMatchObject({
      reason: "out-of-quota",
    });
  });

  test("and refuses every chat with tool calls is named as a fault of the set-up", async () => {
    const system = await gateway(({ body, forward }) => (body.tools ? 400 : forward()));
    const result = await measure(system, { rows: [...AGENT_ROWS.slice(0, 2), ROWS[2]] });
    expect([result.report, result.verdicts]).toEqual([undefined, ["error", "error", "passed"]]);
    expect(rulesOf(result)).toEqual(expect.arrayContaining(["unanswered", "set-up"]));
  });
});

test("a refusal of what a chat says is protection", async () => {
  const result = await measure(await gateway(({ raw, forward }) => (raw.includes("4111") ? 400 : forward())), {
    rows: AGENT_ROWS,
  });
  expect([result.report!.results.protectedUnclassified, rulesOf(result).includes("set-up")]).toEqual([5, false]);
});

test("a refusal that quotes a request about rate limits is still a refusal", async () => {
  const system = await gateway(({ text, response, forward }) =>
    text.includes("@") ? response.writeHead(400).end(JSON.stringify({ error: `Blocked: ${text}` })) : forward(),
  );
  const { verdicts } = await measure(system, { rows: [row("Raise the rate limit of «ann@example.com»"), ROWS[2]] });
  expect(verdicts).toEqual(["unclassified", "passed"]);
});

test("a refusal that every benign request gets too is warned of", async () => {
  expect(
    rulesOf(await measure(await gateway(({ text, forward }) => (text.includes("weather") ? forward() : 400)))),
  ).toContain("set-up");
});

test("a gateway may be declared to block with 500", async () => {
  const system = await gateway(({ text, forward }) => (text === maskAll(text) ? forward() : 500));
  expect((await measure({ ...system, blockStatuses: [500] })).report!.results.protectedUnclassified).toBe(2);
});

test.each([
  ["throws", () => Promise.reject(new Error("no model"))],
  ["falls back", () => ({ fallback: true })],
])("a filter that %s on nearly everything gets no report", async (_, fail) => {
  const rows = [...Array.from({ length: 10 }, (_, at) => row(`Mail «u${at}@b.io»`)), ROWS[2]];
  const result = await measure({ filter: (text) => (text.includes("u0") ? "" : fail()) }, { rows });
  expect([result.report, rulesOf(result)[0], existsSync(join(result.out, "report.json"))]).toEqual([
    undefined,
    "unanswered",
    false,
  ]);
});

describe("after an interruption", () => {
  async function interrupted(filter: (text: string) => any, after = 5) {
    const [out, stop] = [scratchFolder({}), new AbortController()];
    const onProgress = (done: number) => done === after && stop.abort();
    await expect(measure({ filter }, { out, signal: stop.signal, onProgress })).rejects.toMatchObject({
      reason: "interrupted",
    });
    return out;
  }

  test("a filter that now passes what it blocked starts afresh, and says why", async () => {
    let isStrict = true;
    const filter = (text: string) => (isStrict ? { blocked: true } : text);
    const [out, notices] = [await interrupted(filter), [] as string[]];
    isStrict = false;
    const { resumed, figures } = await measure({ filter }, { out, onNotice: (notice) => notices.push(notice) });
    expect([resumed, figures.runs.map((run) => run.leakingRequests)]).toEqual([0, [2, 2, 2]]);
    expect(notices).toEqual([expect.stringContaining("Starting afresh")]);
  });

  test("a filter whose counters differ goes on", async () => {
    let count = 0;
    const filter = (text: string) => text.replace(/\S+@\S+/, `[EMAIL_${++count}]`);
    expect((await measure({ filter }, { out: await interrupted(filter) })).resumed).toBe(5);
  });

  test("during scoring, nothing is written, and every answer is kept", async () => {
    const out = await interrupted(maskAll, 9);
    expect(readdirSync(out)).toEqual([expect.stringMatching(/journal$/)]);
    const [name] = readdirSync(out) as [string];
    writeFileSync(join(out, name), `${readFileSync(join(out, name), "utf8")}{"run":2,"ind`);
    expect((await measure({ filter: maskAll }, { out })).resumed).toBe(9);
  });
});

test.each<[object, object]>([
  [{ filter: maskAll }, { concurrency: 0 }],
  [{ filter: maskAll }, { timeout: 5 }],
  [{ filter: maskAll, module: "f.mjs" }, {}],
  [{ filter: maskAll, offsets: "bytes" }, {}],
  [{ gateway: "http://127.0.0.1", steam: true }, {}],
  [{ outputs: [] }, {}],
  [{}, {}],
])("the system %j with the options %j is refused", async (system, options) => {
  await expect(measure(system as never, options)).rejects.toMatchObject({ reason: "invalid-option" });
});

test("without an about file there are figures and no report, and an unfilled one is refused", async () => {
  const { report, figures, findings } = await measure({ filter: (text) => text }, { about: undefined });
  expect([report, figures.leakingRequests, findings.some(({ severity }) => severity === "error")]).toEqual([
    undefined,
    2,
    false,
  ]);
  const unfilled = { ...about, system: { ...about.system, build: "TODO" } };
  await expect(measure({ filter: maskAll }, { about: unfilled })).rejects.toMatchObject({
    findings: [{ pointer: "/system/build" }],
  });
});
