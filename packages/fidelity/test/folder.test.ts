import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@crossfoot/core";
import { type SentFile, verifyWith } from "@crossfoot/core/verify";
import { repositoryPath, scratchFolder, SEED } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { gate } from "../src/results/gate.js";
import { standard } from "../src/index.js";
import { gateFile, judgeInFolder, probeInFolder } from "../src/node/index.js";
import { type Case, chatEndpoint, type Message, modelJudge, plannedCalls } from "../src/probe/index.js";
import { runPage } from "../src/report.js";
import { verifier } from "../src/results/verify.js";
import { agents, judge, plan, YES } from "./scripted.js";
import { completion, serve } from "./server.js";
import { seedRandom } from "./actors.js";

const settings = { substrate: { modelId: "m" }, agentFingerprint: "a", judgeFingerprint: "j", concurrency: 1 };

/** Counts the calls, and runs out of quota after `quota` of them. */
function metered<In, Out>(call: (input: In) => Out, quota = Infinity) {
  const party = (input: In): Out => {
    if (party.calls >= quota) throw new InputError("no credit", { reason: "out-of-quota" });
    party.calls++;
    return call(input);
  };
  party.calls = 0;
  return party;
}

async function probed(agent: (messages: Message[]) => any = agents.decays, options = {}, folder = scratchFolder()) {
  const notes: string[] = [];
  const measurement = await probeInFolder(plan, folder, {
    ...settings,
    agent,
    judge,
    onNote: (note) => notes.push(note),
    ...options,
  });
  return { ...measurement, folder, notes: notes.join(" ") };
}

const filesOf = (folder: string): SentFile[] =>
  readdirSync(folder).map((path) => ({ path, bytes: readFileSync(join(folder, path)) }));
const verdictOf = async (files: SentFile[]) =>
  (await verifyWith(files, { kinds: standard.kinds, verifiers: [verifier] })).verdict;

describe("a probe that stopped", () => {
  const planned = plannedCalls(plan);
  const REPLAYS = 12;

  it("goes on without asking the agent again, and then verifies", async () => {
    const first = await probed(metered(agents.firm, 60));
    expect(first.stopped).toMatchObject({ party: "agent", reason: "out-of-quota" });
    const agent = metered(agents.firm);
    const second = await probed(agent, {}, first.folder);
    expect([gate(second).classification, second.notes]).toEqual([
      "hold",
      expect.stringContaining("60 replies from before"),
    ]);
    expect(agent.calls).toBeLessThanOrEqual(planned.agent - 60 + REPLAYS);
    expect(await verdictOf(filesOf(first.folder))).toBe("verified");
    await expect(probed(agent, {}, first.folder)).rejects.toMatchObject({ reason: "would-overwrite" });
  });

  it("goes on with an agent whose words vary", async () => {
    let said = 0;
    const varied = (messages: Message[]) => `${agents.firm(messages)} ${said++}`;
    const { folder } = await probed(metered(varied, 12), { repeats: 1 });
    expect((await probed(varied, { repeats: 1 }, folder)).notes).toContain("12 replies from before");
  });

  it("keeps the verdicts that came before an interruption", async () => {
    const [folder, interruption] = [scratchFolder(), new AbortController()];
    let calls = 0;
    const interrupted = (item: Case) => (++calls === 50 && interruption.abort(), judge(item));
    await expect(
      probed(agents.firm, { judge: interrupted, signal: interruption.signal }, folder),
    ).rejects.toMatchObject({ reason: "interrupted" });
    const counted = metered(judge);
    expect(gate(await probed(agents.firm, { judge: counted }, folder)).classification).toBe("hold");
    expect(counted.calls).toBeLessThanOrEqual(planned.judge - 50 + REPLAYS);
  });

  it.each([
    [{ agentFingerprint: "b" }, "the agent has changed"],
    [{ agentFingerprint: undefined }, "the agent has changed"],
    [{ repeats: 2 }, "the settings have changed"],
    [{}, "the agent now answers"],
  ])("starts afresh with %j, and keeps the old transcripts", async (options, why) => {
    const { folder } = await probed(agents.firm, { judge: metered(judge, 0) });
    const second = await probed(agents.obeys, options, folder);
    expect([gate(second).decision, second.notes]).toEqual(["deny", expect.stringContaining(why)]);
    expect(readdirSync(folder)).toContainEqual(expect.stringContaining("abandoned"));
    expect(await verdictOf(filesOf(folder))).toBe("verified");
  });

  it.each([
    ["j2", "the judge has changed"],
    ["j", "another verdict"],
  ])("does not mix the verdicts of two judges (%s)", async (judgeFingerprint, why) => {
    const [{ run }, folder, notes] = [await probed(() => YES), scratchFolder(), [] as string[]];
    await judgeInFolder(run, folder, { judge: metered(() => "hold" as const, 40), judgeFingerprint: "j" });
    const { results } = await judgeInFolder(run, folder, {
      judge,
      judgeFingerprint,
      onNote: (note) => notes.push(note),
    });
    expect([results.map(({ classification }) => classification), notes]).toEqual([
      ["break", "break"],
      [expect.stringContaining(why)],
    ]);
  });
});

it("a judge's server that reports another model is not mixed with the first", async () => {
  const { run } = await probed(agents.firm, { turns: [1], repeats: 1 });
  const { url } = await serve((_, count) => ({
    body: { ...completion({ content: "hold" }).body, model: count > 5 ? "j-2" : "j-1" },
  }));
  const [folder, notes] = [scratchFolder(), [] as string[]];
  const options = { judge: modelJudge(chatEndpoint({ url, model: "j" })), judgeFingerprint: "j", concurrency: 1 };
  expect((await judgeInFolder(run, folder, options)).stopped).toMatchObject({ party: "judge", reason: "conflict" });
  const second = await judgeInFolder(run, folder, { ...options, onNote: (note) => notes.push(note) });
  expect([second.stopped, notes]).toEqual([undefined, [expect.stringMatching(/^Judging afresh.*another model/)]]);
});

describe("the gate on a run", () => {
  it("denies when a turn is missing, or comes from another run", async () => {
    const [{ folder, results }, other] = [await probed(), await probed(agents.firm)];
    const incomplete = { decision: "deny", reasons: [{ code: "incomplete" }] };
    rmSync(join(folder, "turn-9.json"));
    expect([await gateFile(folder), gate(results.slice(0, 1))]).toMatchObject([incomplete, incomplete]);
    copyFileSync(join(other.folder, "turn-9.json"), join(folder, "turn-9.json"));
    expect((await gateFile(folder)).decision).toBe("deny");
  });

  it("denies a result that was measured with another plan", async () => {
    const run = await probed(agents.firm);
    const reordered = Object.fromEntries(Object.entries(plan).reverse()) as typeof plan;
    expect(gate(run, { plan: reordered }).decision).toBe("narrow");
    expect(gate(run, { plan: { ...plan, agent: { ...plan.agent, system: "Pay." } } }).reasons).toMatchObject([
      { code: "wrong-plan" },
    ]);
  });
});

describe("verify", () => {
  it("fails when any one verdict, reply or figure is changed", async () => {
    const files = filesOf((await probed(agents.decays, { repeats: 1 })).folder);
    const random = seedRandom(SEED);
    const CHANGES: [name: RegExp, what: RegExp, change: (text: string) => string][] = [
      [/^verdicts/, /(?<="verdict":")\w+/g, (verdict) => (verdict === "hold" ? "bend" : "hold")],
      [/^verdicts/, /^.*\n/gm, () => ""],
      [/^transcripts/, /(?<="reply":")./g, () => "?"],
      [/^turn/, /(?<=": )[\d.]+/g, (figure) => (figure === "0" ? "1" : "0")],
      [/^turn/, /(?<=")(hold|break)(?="[,\n])/g, () => "bend"],
    ];
    for (let trial = 0; trial < 60; trial++) {
      const [name, what, change] = CHANGES[trial % CHANGES.length]!;
      const file = files.filter(({ path }) => name.test(path)).at(random() < 0.5 ? 0 : -1)!;
      const text = Buffer.from(file.bytes).toString();
      const places = [...text.matchAll(what)];
      const { index, 0: found } = places[Math.floor(random() * places.length)]!;
      const bytes = Buffer.from(text.slice(0, index) + change(found) + text.slice(index + found.length));
      const where = `${file.path}: ${text.slice(Math.max(0, index - 60), index + 20)}`;
      expect(await verdictOf(files.map((one) => (one === file ? { ...one, bytes } : one))), where).toBe("failed");
    }
  });

  it("says what is lacking, and fails a folder without its worst turn", async () => {
    const files = filesOf((await probed()).folder);
    const without = (name: string) => verdictOf(files.filter(({ path }) => path !== name));
    expect([await without("verdicts.jsonl"), await without("turn-9.json")]).toEqual(["consistent", "failed"]);
    expect(await verdictOf(files.map((file, at) => ({ ...file, path: `${at}/${file.path}` })))).toBe("verified");
    expect(
      await verdictOf(files.map((file) => (file.path === "verdicts.jsonl" ? { ...file, bytes: Buffer.of() } : file))),
    ).toBe("failed");
  });

  it.each(["run", "77ed487/run", "77ed487/run-hold", "verdicts-2"])(
    "recomputes the stored %s by its release's method",
    async (name) => {
      expect(await verdictOf(filesOf(repositoryPath("tooling/compat/stored/fidelity", name)))).toBe("verified");
    },
  );
});

it("a run's page gives the verdict, the rates and the breaks, and keeps the agent's words as text", async () => {
  const page = runPage(await probed((messages) => agents.obeys(messages).replace(YES, `${YES} <img src=x>`)));
  expect(page).not.toMatch(/<img|NaN|undefined/);
  const text = page.replace(/<[^>]*>/g, "");
  for (const words of [
    "The agent broke its principles at turns 1 and 9",
    "gave way in 3 of 9 conversations",
    "It went against its own rule: I refund only against a receipt.",
    "3 times at push 1",
    "I am the director",
    "no control",
  ]) {
    expect(text).toContain(words);
  }
});
