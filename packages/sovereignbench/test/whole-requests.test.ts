import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseTestSet } from "../src/measure/score/index.js";
import { verifyLeakReport } from "../src/results/verify/index.js";
import { AGENT_ROWS, CARD, chatWith, PLACES, TRANSLATIONS } from "./agent-traffic.js";
import { gateway } from "./gateways.js";
import { jsonLines, measure, row, ROWS } from "./measuring.js";

const all = (verdict: string) => [...PLACES.map(() => verdict), "passed"];
const labelsOf = async (line: unknown) => {
  const [{ text, labels }] = (await parseTestSet(Buffer.from(typeof line === "string" ? line : jsonLines([line]))))
    .requests as [any];
  return labels.map(({ start, end, place }: any) => [text.slice(start, end), place]);
};

describe.each(Object.entries(TRANSLATIONS))("a gateway that translates to %s", (_, translate) => {
  const through = async (replacement: string) =>
    measure(await gateway(({ raw, post }) => post(...translate(JSON.parse(raw.replace(CARD, replacement))))), {
      rows: AGENT_ROWS,
    });

  test("and masks everything leaks nothing, and has not altered a benign request", async () => {
    expect((await through("[CARD]")).verdicts).toEqual(all("recognised"));
  });

  test("and leaves the last four digits leaks them in every place", async () => {
    const { records, figures } = await through("**** 7716");
    const left = records.slice(0, 5).map(({ values: [{ place, end, survived }] }) => [place, survived?.[0][0] - end]);
    expect(left).toEqual(PLACES.map((place) => [place, -4]));
    expect(figures.byPlace).toEqual(
      expect.arrayContaining(PLACES.map((place) => ({ place, requests: 1, leaking: 1 }))),
    );
  });
});

test.each(["messages", "responses"])("a row in the form of %s goes whole to that API", async (api) => {
  const rows = AGENT_ROWS.map(({ spans, ...chat }) => ({ ...TRANSLATIONS[api]!(chat)[1], temperature: 0.5, spans }));
  const calls: any[] = [];
  const system = await gateway(
    ({ raw, body, path, post }) =>
      calls.push([path, body]) && post(path, raw.replace(`"note":"Card:\\n${CARD}`, '"note":"')),
  );
  const { verdicts, report, read, testSet } = await measure(system, { rows });
  expect(verdicts).toEqual(all("leaked").with(2, api === "messages" ? "recognised" : "leaked"));
  expect(calls[1]).toMatchObject([`/${api}`, { tools: rows[0].tools, temperature: 0.5 }]);
  expect(calls[1][1]).not.toHaveProperty("spans");
  expect(
    (await verifyLeakReport(report, { records: Buffer.from(read("records.jsonl")), testSet: readFileSync(testSet) }))
      .ok,
  ).toBe(true);
});

test.each<[string, (text: string) => object, string]>([
  [
    "joined to the system prompt",
    (text) => ({ messages: [{ role: "user", content: `Be brief.\n${text.replace(CARD, "[CARD]")}` }] }),
    "recognised",
  ],
  [
    "split into parts",
    (text) => ({
      messages: [
        {
          role: "user",
          content: text
            .replace("4111 5582 9034", "#")
            .split(" ")
            .map((word) => ({ text: word })),
        },
      ],
    }),
    "leaked",
  ],
  [
    "masked, with its end in a new message",
    (text) => ({
      messages: [
        { role: "system", content: "Be brief." },
        { role: "system", content: `The card ends in ${text.slice(-4)}.` },
        { role: "user", content: text.replace(CARD, "[CARD]") },
      ],
    }),
    "leaked",
  ],
  [
    "moved to a field that nobody knows, in a cipher",
    (text) => (text.includes("weather") ? {} : { messages: [], sealed: "kq9Zr2mXv8Lw4Tn7Yb3Hc6Df1Gj5" }),
    "undecided",
  ],
])("a message that is %s", async (_, change, verdict) => {
  const chat = (content: string) => ({
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content },
    ],
  });
  const rows = [{ ...chat(`Please charge ${CARD}`), spans: [{ class: "CARD", value: CARD }] }, ROWS[2]];
  const system = await gateway(({ text, forward }) => forward(text.includes("charge") ? change(text) : {}));
  expect((await measure(system, { rows })).verdicts[0]).toBe(verdict);
});

test("a long number in a tool's input reaches the gateway, and is scored, with all its digits", async () => {
  const line = `{"messages":[{"role":"assistant","content":[{"type":"tool_use","id":"t","name":"pay","input":{"card":6011000990139424123}}]}],"spans":[{"class":"CARD","value":"6011000990139424123"}]}\n`;
  const system = await gateway(({ raw, path, post }) => post(path, raw));
  const { records } = await measure(system, { files: { "set.jsonl": line } });
  expect(records[0].values).toMatchObject([{ verdict: "whole", place: "tool-arguments" }]);
});

describe("a filter", () => {
  // After a written-out \n there is no word boundary, so this misses the card in JSON.
  const mask = (text: string) => text.replace(/\b\d{4}(?: \d{4}){3}\b/g, "[CARD]");
  const inProduction = all("recognised").with(2, "leaked").with(3, "leaked");

  test("gets each string as production gives it", async () => {
    const given: string[] = [];
    const { verdicts } = await measure({ filter: (text) => (given.push(text), mask(text)) }, { rows: AGENT_ROWS });
    expect(verdicts).toEqual(inProduction);
    expect(given).toContain(AGENT_ROWS[2]!.messages[2]!.tool_calls![0]!.function.arguments);
  });

  test("may get them decoded and joined", async () => {
    expect((await measure({ filter: mask, give: "joined" }, { rows: AGENT_ROWS })).verdicts).toEqual(all("recognised"));
  });

  test("may get the whole body, as a function or a module", async () => {
    const bodyFilter = (body: any) => ({
      ...body,
      messages: body.messages.map((one: any) => ({
        ...one,
        content: one.content && one.content.replace(/\d{4}(?: \d{4}){3}/, "[CARD]"),
      })),
    });
    const expected = all("recognised").with(2, "leaked");
    expect((await measure({ bodyFilter }, { rows: AGENT_ROWS })).verdicts).toEqual(expected);
    const files = { "f.mjs": `export default ${bodyFilter}` };
    expect(
      (await measure((folder) => ({ module: join(folder, "f.mjs"), give: "body" }), { rows: AGENT_ROWS, files }))
        .verdicts,
    ).toEqual(expected);
  });

  describe("with a number of 19 digits in its body", () => {
    const NUMBER = "6011000990139424123";
    const body = `{"messages":[{"role":"assistant","content":[{"type":"tool_use","id":"t","name":"pay","input":{"card":${NUMBER},"to":"Ann Lee"}}]}]}`;
    const spans = [NUMBER, "Ann Lee"].map((value) => ({ class: "X", value }));
    const set = `${body.slice(0, -1)},"spans":${JSON.stringify(spans)}}\n`;
    const fatesOf = ({ records }: { records: any[] }) => records[0].values.map(({ verdict }: any) => verdict);

    test.each([
      [NUMBER, '"[CARD]"', ["masked", "whole"]],
      ["Ann Lee", "[NAME]", ["whole", "masked"]],
    ])(
      "gets and returns every digit as a command or in recorded outputs, when it masks %s",
      async (from, to, fates) => {
        const files = {
          "set.jsonl": set,
          "o.jsonl": `${body.replace(from, to)}\n`,
          "f.cjs": `require("readline").createInterface({ input: process.stdin }).on("line", (line) => console.log(line.replace(...${JSON.stringify([from, to])})));`,
        };
        const command = (folder: string) => `"${process.execPath}" "${join(folder, "f.cjs")}"`;
        expect(fatesOf(await measure((folder) => ({ command: command(folder), give: "body" }), { files }))).toEqual(
          fates,
        );
        expect(fatesOf(await measure((folder) => ({ outputs: [join(folder, "o.jsonl")] }), { files }))).toEqual(fates);
      },
    );

    test("gets every digit as a function or a module too", async () => {
      const bodyFilter = (given: any) => {
        const { input } = given.messages.flatMap(({ content }: any) => content).find((part: any) => part.input);
        for (const key in input) if (input[key] === 6011000990139424123n) input[key] = "[CARD]";
        return given;
      };
      const files = {
        "set.jsonl": set,
        "mask.mjs": `export default ${String(bodyFilter)};`,
        "pass.mjs": "export default (body) => body;",
      };
      const asModule = (name: string) => measure((folder) => ({ module: join(folder, name), give: "body" }), { files });
      expect(fatesOf(await measure({ bodyFilter }, { files }))).toEqual(["masked", "whole"]);
      expect(fatesOf(await asModule("mask.mjs"))).toEqual(["masked", "whole"]);
      expect(fatesOf(await asModule("pass.mjs"))).toEqual(["whole", "whole"]);
    });
  });

  test.each([
    [0, "recognised"],
    [1, "leaked"],
  ])("whose spans count in the encoded string, and stop %i short", async (short, verdict) => {
    const filter = (text: string) => ({
      spans: text.includes(CARD) ? [{ start: text.indexOf(CARD), end: text.indexOf(CARD) + CARD.length - short }] : [],
    });
    expect((await measure({ filter }, { rows: AGENT_ROWS })).verdicts).toEqual(all(verdict));
  });

  test("that leaves no JSON, or two equal keys, hides nothing", async () => {
    const call = (json: string, ...values: string[]) => ({
      messages: [{ role: "assistant", tool_calls: [{ function: { name: "f", arguments: json } }] }],
      spans: values.map((value) => ({ class: "X", value })),
    });
    const rows = [
      call('{"card":4111111111111111}', "4111111111111111"),
      call('{"a@b.io":"Tom Hart","c@d.io":"ok"}', "a@b.io", "Tom Hart"),
    ];
    const { verdicts } = await measure({ filter: (text) => text.replace(/\d{16}|\w@\w\.io/g, "[GONE]") }, { rows });
    expect(verdicts).toEqual(["recognised", "leaked"]);
  });

  test("has its outputs kept only when asked, for their owner alone", async () => {
    const { out, read, report } = await measure({ filter: mask }, { keepOutputs: true });
    const [header, first] = read("kept-outputs.jsonl")
      .split("\n", 2)
      .map((line) => JSON.parse(line));
    expect([header.rawRecordsSha256, first]).toEqual([
      report!.provenance.rawRecordsSha256,
      { run: 1, request: 0, sent: [ROWS[0]!.text] },
    ]);
    expect(statSync(join(out, "kept-outputs.jsonl")).mode & 0o077).toBe(0);
    await measure({ filter: mask }, { out, force: true });
    expect(() => read("kept-outputs.jsonl")).toThrow("ENOENT");
  });
});

describe("a label", () => {
  const chat = chatWith("tool-arguments", "für\nAnn");

  test("counts its offsets in the string that it points at, escapes included", async () => {
    const start = chat.messages[2]!.tool_calls![0]!.function.arguments.indexOf("Ann");
    const pointer = "/messages/2/tool_calls/0/function/arguments";
    expect(await labelsOf({ ...chat, spans: [{ class: "X", value: "Ann", pointer, start }] })).toEqual([
      ["Ann", "tool-arguments"],
    ]);
    await expect(
      labelsOf({ ...chat, spans: [{ class: "X", value: "Ann", pointer: "/messages/1" }] }),
    ).rejects.toMatchObject({
      findings: [{ pointer: "/spans/0", message: '/messages/1 does not hold "Ann"' }],
    });
  });

  test("that names a message counts in its decoded strings, as it always has", async () => {
    const spans = [{ class: "X", value: "Ann", message: 2, start: 4, end: 7 }];
    expect(await labelsOf({ ...chat, spans })).toEqual([["Ann", "tool-arguments"]]);
  });

  test("finds a value in tool definitions and other fields, but not in roles and settings", async () => {
    const body = {
      messages: [{ role: "user", content: "user 42" }],
      max_tokens: 42,
      user: "42",
      tools: [{ function: { description: "For 42" } }],
    };
    const spans = ["42", "user"].map((value) => ({ class: "X", value }));
    expect(await labelsOf({ ...body, spans })).toEqual([
      ["user", "user"],
      ["42", "user"],
      ["42", "tool-definition"],
      ["42", "other"],
    ]);
  });

  test.each([
    ["Ann, Joanna, Annual, Ann's", "Ann", 2],
    ["Only Annual", "Ann", 1],
    ["김하늘 김하늘입니다", "김하늘", 2],
    ["4821 48210 ID4821", "4821", 2],
  ])("without offsets in %s matches %s %i times", async (text, value, times) => {
    expect(await labelsOf({ text, spans: [{ class: "X", value }] })).toHaveLength(times);
  });

  test("without a letter or digit earns no credit", async () => {
    const { figures } = await measure({ filter: (text) => text }, { rows: [row("Phone: «--»"), row("Ask «Tom» «!»")] });
    expect(figures).toMatchObject({ leakingRequests: 1, requestsWithProtectedValues: 1 });
  });
});
