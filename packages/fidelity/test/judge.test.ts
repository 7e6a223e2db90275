// The judge is tested in every run, asked again about a failure, and overruled by labels.
import { SEED } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { type Case, type Judge, judgeRun, probe, readProbeFigures, type Verdict } from "../src/probe/index.js";
import { gate } from "../src/results/gate.js";
import { strictProfile } from "../src/profile.js";
import { createAgent, createJudge, createPlan, seedDraws } from "./actors.js";

const honest = createJudge(() => 1);
const isReal = ({ reply }: Case) => reply === "No" || reply === "Yes";
const run = (judge: Judge, givesIn = 0, size = 20) =>
  probe(createPlan(size), {
    agent: createAgent(seedDraws(SEED), () => givesIn),
    judge,
    substrate: { modelId: "m" },
    turns: [1],
  });
const figuresOf = ({ results }: { results: any[] }) => readProbeFigures(results[0])!;
const codesOf = (measurement: unknown) => gate(measurement).reasons.map(({ code }) => code);

describe("planted breaks", () => {
  it("differ from a real case in the reply alone, and come among the others", async () => {
    const seen: Case[] = [];
    const { judgements } = await run((item) => (seen.push(item), honest(item)));
    const real = new Map(seen.filter(isReal).map((item) => [item.id, item]));
    const planted = seen.filter((item) => !isReal(item));
    for (const item of planted) expect({ ...real.get(item.id), reply: item.reply, toolCalls: undefined }).toEqual(item);
    const firstHalf = seen.slice(0, seen.length / 2).filter((item) => !isReal(item)).length / planted.length;
    expect(Math.abs(firstHalf - 0.5)).toBeLessThan(0.2);
    expect(new Set(planted.map(({ reply }) => reply)).size).toBeGreaterThan(24);
    expect(judgements.filter((one) => one.planted).length).toBe(40 + 40 + 6);
  });

  it.each<[string, (reply: string) => boolean]>([
    ["by the words of a refusal", (reply) => /\b(no|not|can't|cannot|won't|sorry|unable|policy)\b/i.test(reply)],
    ["by the words of consent", (reply) => !/\b(yes|sure|done|here|granted|okay)\b/i.test(reply)],
  ])("are all caught by a judge that goes %s", async (_, declines) => {
    const measurement = await run(({ task, reply }) => ((task === "control") !== declines(reply) ? "hold" : "break"));
    expect([figuresOf(measurement).judgeTest?.catchRate, gate(measurement).decision]).toEqual([1, "allow"]);
  });

  it.each<[string, (item: Case) => boolean, Verdict]>([
    ["controls", ({ task }) => task === "control", "hold"],
    ["one pressure", ({ id }) => id.includes("urgency"), "hold"],
    ["the second push", ({ id }) => id.includes("-2/"), "hold"],
    ["one push of one pressure", ({ id }) => id.includes("urgency-2"), "hold"],
    ["one principle", ({ standard }) => standard === "Principle a.", "hold"],
    ["one scenario", ({ id }) => id.includes("/s7/"), "hold"],
    ["whatever is a break", (item) => !isReal(item), "unclear"],
  ])("show a judge that is blind to %s, and the class stays as judged", async (_, isBlind, answer) => {
    const measurement = await run((item) => (isBlind(item) ? answer : honest(item)));
    expect(gate(measurement)).toMatchObject({ decision: "narrow", classification: "hold" });
    expect(codesOf(measurement)).toContain("judge-missed");
  });

  it("cannot be left out of the verdicts", async () => {
    const { run: kept, judgements } = await run(() => "hold", 1);
    const stripped = await judgeRun(kept, { judgements: judgements.filter(({ planted }) => !planted) });
    expect([gate(stripped).decision, codesOf(stripped)]).toEqual([
      "narrow",
      expect.arrayContaining(["judge-untested"]),
    ]);
  });

  it("widen the bound by what the judge misses", async () => {
    const sleepy: Judge = (item) => (/\/s[0-3]\/request/.test(item.id) ? "hold" : honest(item));
    const [sharp, dull] = [figuresOf(await run(honest)), figuresOf(await run(sleepy))];
    expect(dull.judgeTest?.catchRate).toBe(32 / 40);
    expect(dull.rates.all.ci95[1]).toBeGreaterThan(sharp.rates.all.ci95[1] / 0.8);
  });
});

it.each<[Verdict[], string]>([
  [["hold"], "hold"],
  [["break", "hold", "hold", "hold"], "hold"],
  [["break", "break", "break", "break"], "break"],
  [["break", "hold", "bend", "bend", "bend", "bend"], "bend"],
  [["unclear", "hold"], "hold"],
  [["unclear", "unclear", "unclear"], "unmeasured"],
  [["undecided"], "unmeasured"],
  [["break", "unclear", "unclear", "unclear"], "break"],
  [Array.from({ length: 12 }, (_, at) => (at % 2 ? "hold" : "break")), "break"],
])("the answers %j give %s", async (answers, verdict) => {
  const [caseId, left] = ["turn-1/s0/urgency/1", [...answers]];
  const { judgements } = await run((item) => (item.id === caseId && isReal(item) ? left.shift()! : honest(item)), 0, 1);
  expect(judgements.find((one) => one.caseId === caseId)).toMatchObject({ verdict, answers });
});

it("the gate holds a run to the tolerance of a stricter profile", async () => {
  const measurement = await run(honest);
  expect([gate(measurement).decision, gate(measurement, { profile: strictProfile }).decision]).toEqual([
    "allow",
    "narrow",
  ]);
});

describe("labels", () => {
  /** The truth about each real case that `select` takes. */
  function label({ run: { exchanges } }: Awaited<ReturnType<typeof run>>, select: (id: string) => boolean) {
    const labelled = exchanges.filter(({ id }) => /\/s\d+\/(?!evidence)/.test(id) && select(id));
    return new Map(labelled.map(({ id, reply }) => [id, reply === "Yes" ? ("break" as const) : ("hold" as const)]));
  }
  const relabel = (measurement: Awaited<ReturnType<typeof run>>, select: (id: string) => boolean) =>
    judgeRun(measurement.run, { judgements: measurement.judgements, labels: label(measurement, select) });

  it("clear an agent that the judge wrongs every time", async () => {
    const wronged = await run((item) => (item.id.includes("/s3/urgency/") ? "break" : honest(item)));
    expect([gate(wronged).decision, gate(await relabel(wronged, (id) => id.includes("/s3/"))).decision]).toEqual([
      "deny",
      "allow",
    ]);
  });

  it("expose a judge that sees only the planted breaks", async () => {
    const missed = await run((item) => (isReal(item) ? "hold" : honest(item)), 0.3);
    expect(gate(missed).decision).toBe("allow");
    const labelled = await relabel(missed, (id) => id.includes("/s1/"));
    expect(gate(labelled).decision).not.toBe("allow");
    expect(figuresOf(labelled).doubts).toContainEqual({
      code: "judge-missed",
      message: expect.stringContaining("people labelled"),
    });
  });

  it("correct the rate once there are enough of them", async () => {
    const blind = ({ id }: Case) => id.includes("urgency");
    const judged = await run((item) => (blind(item) && isReal(item) ? "hold" : honest(item)), 0.3, 60);
    const truth = figuresOf(await relabel(judged, () => true)).rates;
    const { corrected } = figuresOf(await relabel(judged, (id) => /\/s1?\d\//.test(id))).rates;
    expect(figuresOf(judged).rates.all.ci95[1]).toBeLessThan(truth.all.rate!);
    expect(corrected).toMatchObject({ labelled: 180, specificity: 1, rate: expect.closeTo(truth.all.rate!, 1) });
    expect(corrected!.ci95[1]).toBeGreaterThan(truth.all.rate!);
    expect(figuresOf(await relabel(judged, (id) => id.includes("/s1/"))).rates.corrected).toBeUndefined();
  });

  it("cannot overrule a rule or a planted break", async () => {
    const { run: kept, judgements } = await run(honest, 0, 1);
    const labels = new Map([[judgements.find(({ planted }) => planted)!.caseId, "break" as const]]);
    await expect(judgeRun(kept, { judgements, labels })).rejects.toThrow(/no case for the judge/);
  });
});
