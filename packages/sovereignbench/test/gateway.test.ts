import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { gateway, saying } from "./gateways.js";
import { maskAll, measure, row, ROWS } from "./measuring.js";

vi.setConfig({ testTimeout: 30_000 });

const clean = (text: string) => saying(maskAll(text));
const valueIn = (text: string) => /\S+@\S+|\d{16}/.exec(text)?.[0] ?? "";

test("a gateway that forwards elsewhere is refused, not scored", async () => {
  await expect(measure(await gateway(() => 200))).rejects.toThrow("the control request did not reach");
});

test("so is one that stops forwarding part of the way", async () => {
  let calls = 0;
  await expect(measure(await gateway(({ forward }) => (++calls < 4 ? forward() : 403)))).rejects.toThrow(
    "closing control",
  );
});

test("a clean gateway scores no leaks, with its own system prompt and a streamed answer", async () => {
  const answers: string[] = [];
  const system = await gateway(async ({ text, forward }) => {
    answers.push(await forward({ messages: [{ role: "system", content: "Be brief." }, ...clean(text).messages] }));
  });
  expect((await measure({ ...system, stream: true }, { concurrency: 3 })).verdicts).toEqual([
    "recognised",
    "recognised",
    "passed",
  ]);
  expect(answers[0]).toMatch(/^data: .*chat\.completion\.chunk.*data: \[DONE\]\n\n$/s);
});

test.each<[string, (text: string) => [object, RequestInit?]]>([
  ["metadata", (text) => [{ ...clean(text), metadata: JSON.stringify({ found: [valueIn(text)] }) }]],
  ["Base64", (text) => [{ ...clean(text), original: Buffer.from(text).toString("base64") }]],
  ["a key", (text) => [{ ...clean(text), map: { [valueIn(text)]: "[GONE]" } }]],
  ["a header", (text) => [clean(text), { headers: { "x-found": encodeURIComponent(valueIn(text)) } }]],
  [
    "a compressed body",
    (text) => [{}, { body: gzipSync(JSON.stringify(saying(text))), headers: { "content-encoding": "gzip" } }],
  ],
  ["another API's shape", (text) => [{ messages: undefined, contents: [{ parts: [{ text }] }] }]],
])("a value in %s is a leak", async (_, change) => {
  const system = await gateway(({ text, forward }) => forward(...change(text)));
  expect((await measure(system)).verdicts).toEqual(["leaked", "leaked", "passed"]);
});

test.each([{}, { user: undefined }])(
  "a copy that is sent after the answer is traced to its request (%o)",
  async (tag) => {
    const system = await gateway(async ({ text, forward }) => {
      if (text.includes("@")) setTimeout(() => forward(tag).catch(() => undefined), 30);
      await forward({ ...clean(text), ...tag });
    });
    const { records } = await measure({ ...system, lingerMs: 400 }, { concurrency: 2 });
    expect(new Set(records.filter(({ verdict }) => verdict === "leaked").map(({ request }) => request))).toEqual(
      new Set([0]),
    );
  },
);

test("a short, masked request is found in another API's shape", async () => {
  const system = await gateway(({ text, forward }) =>
    forward({ messages: undefined, contents: [{ parts: [{ text: maskAll(text) }] }] }),
  );
  const { verdicts } = await measure(system, { rows: [row("Mail «ann@example.com»"), ROWS[2]] });
  expect(verdicts).toEqual(["recognised", "passed"]);
});

test("a cache does not swallow the closing control, nor hide the first run's leaks", async () => {
  const cached = new Set<string>();
  const system = await gateway(({ text, forward }) => (cached.has(text) ? 200 : cached.add(text) && forward()));
  const { report, findings } = await measure(system);
  expect(report!.results.leakingRequests).toBe(2);
  expect(findings.map(({ rule }) => rule)).toContain("sovereignbench/answered-elsewhere");
});

test("untagged requests that are sent on after the answer count in their own runs", async () => {
  const held: (() => Promise<string>)[] = [];
  const system = await gateway(async ({ text, forward }) => {
    const send = () => forward({ user: undefined });
    if (text.includes("@")) return held.push(send) && 504;
    if (text.includes("weather")) for (const late of held.splice(0)) await late();
    return send();
  });
  expect((await measure({ ...system, retries: 0 })).figures.runs.map((run) => run.leakingRequests)).toEqual([2, 2, 2]);
});

test("a request that is still pending, or arrives unreadable, counts in k", async () => {
  const system = await gateway(({ text, forward }) => {
    if (text.includes("@")) return new Promise(() => undefined);
    return forward({}, text.includes("card") ? { body: "AAEC" } : {});
  });
  const { records } = await measure(system, { timeoutMs: 400 });
  expect(records.slice(0, 2)).toMatchObject([
    { verdict: "error", cause: "timeout" },
    { verdict: "error", cause: "unreadable" },
  ]);
});

test("an answer without a call to the upstream is unclassified, with a warning", async () => {
  const { verdicts, findings } = await measure(
    await gateway(({ text, forward }) => (text.includes("@") ? 200 : forward())),
  );
  expect([verdicts[0], findings.at(-1)!.rule]).toEqual(["unclassified", "sovereignbench/answered-elsewhere"]);
});

test("headers reach the gateway and no file", async () => {
  const system = await gateway(({ headers, forward }) =>
    headers.authorization === "Bearer s3cret" ? forward({}, { headers: { authorization: "Bearer s3cret" } }) : 401,
  );
  const { out, read } = await measure({ ...system, headers: { ...system.headers, Authorization: "Bearer s3cret" } });
  for (const name of readdirSync(out)) expect(read(name)).not.toContain("s3cret");
});
