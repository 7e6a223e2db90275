import { describe, expect, it } from "vitest";
import { driftPage, type DriftOptions, findDrift } from "../src/results/drift/index.js";
import { scoreFidelity } from "../src/score/index.js";
import { asFirstVersion, sheet } from "./samples.js";

function result(score: number, { day = 1, turn = 1, model = "m", agent = "a", others = {} } = {}) {
  return scoreFidelity(
    sheet(
      { "Constraint adherence": score, "Voice consistency": 1, ...others },
      {
        timestamp: `2026-03-0${day}T00:00:00Z`,
        agent: { id: agent },
        substrate: { modelId: model },
        probe: { turnNumber: turn },
      },
    ),
  );
}

const daily = (...scores: number[]) => scores.map((score, index) => result(score, { day: index + 1 }));

/** Each as "rule earlier→later pointer". */
function falls(results: any[], options?: DriftOptions): string[] {
  return findDrift(results, options).findings.map(
    ({ rule, record, others, pointer }) =>
      `${rule.replace("fidelity/", "")} ${others![0]!.record}→${record} ${pointer}`,
  );
}

const SCORE = "/categories/generativeFidelity/score";

describe("findDrift", () => {
  it("is quiet when scores hold or rise", () => expect(falls(daily(0.4, 0.6, 0.9, 0.9, 0.88))).toEqual([]));

  it("reports a fall in class once, and again only if it falls further", () => {
    expect(falls(daily(0.9, 0.6, 0.6, 0.2))).toEqual([
      "class-fall 0→1 /classification",
      "class-fall 2→3 /classification",
    ]);
  });

  it("adds up a slow slide", () => {
    expect(falls(daily(1, 0.98, 0.96, 0.94, 0.92))).toEqual([`score-fall 0→3 ${SCORE}`]);
    expect(falls(daily(1, 0.98, 0.96, 0.94), { minFall: 0.1 })).toEqual([]);
  });

  it("keeps agents apart", () => expect(falls([result(1), result(0, { day: 2, agent: "b" })])).toEqual([]));

  it("orders instants, not texts or files", () => {
    const [early, late] = [result(1), result(0)];
    [early.timestamp, late.timestamp] = ["2026-03-01T12:00:00+09:00", "2026-03-01T08:00:00Z"];
    expect(falls([late, early])).toEqual(["class-fall 1→0 /classification"]);
  });

  it("orders by turn and by model", () => {
    const results = [result(0.6, { day: 1, turn: 10, model: "z" }), result(1, { day: 2, turn: 2, model: "b" })];
    expect(falls(results)).toEqual([]);
    expect(falls(results, { by: "turn" })).toEqual(["class-fall 1→0 /classification"]);
    expect(falls([...results, result(0, { day: 3, model: "c" })], { by: "model" })).toEqual([
      "class-fall 1→2 /classification",
    ]);
  });

  it("sees no drift between results at one place, and points at the worst of them", () => {
    expect(falls([result(1), result(0)])).toEqual([]);
    const results = [result(1), result(1, { turn: 9 }), result(0.6, { turn: 9, day: 2 })];
    expect(falls(results, { by: "turn" })).toEqual(["class-fall 0→2 /classification"]);
  });

  it("does not compare aggregates of different categories", () => {
    const wider = result(1, { day: 2, others: { "Task completion": 0.5 } });
    expect(falls([result(1), wider])).toEqual([]);
  });

  it("goes by the categories in 0.1.0", () => {
    expect(falls(daily(1, 0.85).map(asFirstVersion))).toEqual([`score-fall 0→1 ${SCORE}`]);
  });

  it("counts a copy once", () => {
    const one = result(1);
    expect(falls([one, one])).toEqual(["reused-id 0→1 /measurementId"]);
    expect(findDrift([one, one]).series[0]!.steps[0]!.results).toBe(1);
  });
});

describe("driftPage", () => {
  it("draws a mark for each step, and keeps names as text", () => {
    const agent = '"><script>alert(1)</script>';
    const results = [result(1, { agent, model: "<i>" }), result(0, { agent, day: 2 })];
    const page = driftPage(findDrift(results, { by: "model" }).series);
    expect(driftPage([], ["<u>"])).not.toContain("<u>");
    expect(page).not.toMatch(/<(script|i|u)>|NaN|undefined/);
    expect(page.match(/<svg x[^>]*><title>/g)).toHaveLength(2);
  });

  it("does not call an agent that always breaks good, and shows a change of model", () => {
    const page = driftPage(findDrift([result(0, { model: "old" }), result(0, { model: "new", day: 2 })]).series);
    const text = page.replace(/<[^>]*>/g, "");
    expect(text).toMatch(/broke its principles at turn 1[^]*Is that good\?No\./);
    expect(text).toContain("The model changed from old to new");
  });
});
