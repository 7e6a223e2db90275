import { hasShared } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { fixtureMode } from "../src/conformance/harness/index.js";
import {
  caseQuestions,
  commandImplementation,
  compareResults,
  runCorpus,
  testImplementation,
  type TestOptions,
} from "../src/node/index.js";
import { AL2, at, BINDING, change, fileOf, read } from "./current.js";
import { patched } from "./patch.js";

const about = { name: "test", type: "verifier", version: "1", language: "TypeScript" };

function test(root: string, answer: (line: string) => string | Promise<string>, options: Partial<TestOptions> = {}) {
  const implementation = {
    ask: async (line: string) => ({ ok: true as const, line: await answer(line) }),
    restart() {},
  };
  return testImplementation({
    corpusRoot: at(root),
    implementation,
    about,
    out: at("results.json"),
    force: true,
    ...options,
  });
}

const compared = async (root: string) =>
  (await compareResults({ corpusRoot: at(root), sutResults: at("results.json") })).tally;

describe.skipIf(!hasShared)("the harness on the 2026-09 line", () => {
  it("sends a case's declared inputs and nothing else", () => {
    const declaring = [...caseQuestions(at(AL2))].filter(([, { input }]) => input.sut_inputs);
    expect(declaring).toHaveLength(7);
    for (const [id, { input }] of declaring) {
      const { sut_inputs } = read(fileOf(id, "case")) as { sut_inputs: object[] };
      expect(input, id).toEqual({
        sut_inputs: sut_inputs.map((one) => ({ ...one, document: expect.any(Object) as unknown })),
      });
      expect(JSON.stringify(input), id).not.toMatch(/STATUS_|REPLAY_|failure_reason|-replay-/);
    }
  });

  it("does not name a binding case's verdict", () => {
    expect(JSON.stringify([...caseQuestions(at(BINDING)).values()])).not.toMatch(
      /attenuate|deny|-allow|new-permit|effective/,
    );
  });

  it("gets 64 of the 76 and all 4 from our verifier, and no wrong answer", async () => {
    expect((await test(AL2, fixtureMode())).tally).toEqual({ cases: 76, right: 64, wrong: 0, errored: 0, skipped: 12 });
    expect(await compared(AL2)).toMatchObject({ passed: 46 });
    expect((await test(BINDING, fixtureMode())).tally).toMatchObject({ cases: 4, right: 4 });
    expect(await compared(BINDING)).toMatchObject({ passed: 4 });
  });

  it.each<[string, unknown]>([
    ["/effective", undefined],
    ["/effective/payload/amount/value", "1.00"],
  ])("vouches for no binding of a right verdict with %s as %j", async (pointer, value) => {
    const answer = fixtureMode();
    const { tally } = await test(BINDING, async (line) => {
      const reply = JSON.parse(await answer(line)) as object;
      return JSON.stringify("effective" in reply ? patched(reply, pointer, value) : reply);
    });
    expect([tally.wrong, (await compared(BINDING)).failed]).toEqual([3, 3]);
  });

  it("skips an input whose role our gates do not know", async () => {
    const id = "deny-status-revoked";
    change(fileOf(id, "case"), "/sut_inputs/1", {
      artifact: "status_context",
      role: "quota",
      media_type: "application/json",
    });
    expect((await test(AL2, fixtureMode(), { cases: [id] })).tally).toMatchObject({ skipped: 1 });
  });
});

describe.skipIf(!hasShared)("what stops a job", () => {
  const idle = (): string => "";

  it.each<[string, () => Promise<unknown>]>([
    ["invalid-option", () => runCorpus({ corpusRoot: at(BINDING), ...{ stict: true } })],
    ["invalid-option", () => runCorpus({ corpusRoot: at(BINDING), now: NaN })],
    ["invalid-option", () => runCorpus({ corpusRoot: at(BINDING), settings: { "vate/corpus": "eror" as "error" } })],
    ["invalid-option", () => test(BINDING, idle, { about: { ...about, name: "" } })],
    ["invalid-option", () => test(BINDING, idle, { cases: ["request-binding-alow"] })],
    ["not-found", () => test("conformance/none", idle)],
    ["would-overwrite", () => test(BINDING, idle, { out: at(`${BINDING}/corpus.json`) })],
    ["interrupted", () => test(BINDING, idle, { signal: AbortSignal.abort() })],
    [
      "unusable-system",
      () => test(BINDING, idle, { implementation: commandImplementation("./no-such-verifier", 60_000) }),
    ],
  ])("has the reason %s", async (reason, job) => {
    await expect(job()).rejects.toMatchObject({ reason });
  });

  it("names a corpus that is too new, with findings", async () => {
    change(`${BINDING}/corpus.json`, "/version", "vate-conformance-corpus-2027-01");
    await expect(test(BINDING, idle)).rejects.toMatchObject({
      reason: "unsupported",
      findings: [{ pointer: "/version" }],
    });
  });

  it.each([
    ["cases/allow.json", "/request_binding/required_contract", "vate-request-binding-v2"],
    ["fixtures/allow/effective.json", "/payload/amount/value", "1.00"],
    ["fixtures/attenuate/effective.json", "/payload/amount/value", "1.00"],
  ])("refuses a corpus whose %s has %s as %j", async (name, pointer, value) => {
    change(`${BINDING}/${name}`, pointer, value);
    await expect(test(BINDING, fixtureMode())).rejects.toMatchObject({ findings: [{ rule: "vate/request-binding" }] });
  });

  it("says that the results were written if the starter cannot be", async () => {
    const options = { cases: ["allow-valid-admission"], starter: at("LICENSE/starter.json") };
    await expect(test(AL2, fixtureMode(), options)).rejects.toMatchObject({ done: [`wrote ${at("results.json")}`] });
  });

  it("is not an implementation that throws: that costs the case", async () => {
    const { tally } = await test(BINDING, () => {
      throw new Error("no policy");
    });
    expect(tally).toMatchObject({ errored: 4 });
  });
});
