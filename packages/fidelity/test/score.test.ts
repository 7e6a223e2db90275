import { join } from "node:path";
import { hasShared, originalValidator, readShared, scratchFolder, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { INDICATOR_NAMES } from "../src/check/categories.js";
import { readScoreSheets } from "../src/node/index.js";
import { defaultProfile, strictProfile } from "../src/profile.js";
import { scoreFidelity, sheetsFromCsv } from "../src/score/index.js";
import { complaints, sheet } from "./samples.js";

const anyScore = fc.oneof(
  fc.double({ min: 0, max: 1, noNaN: true }),
  fc.constantFrom(0, 0.49996, 0.5, 0.7, 0.79996, 0.8, 0.9, 1),
);
const anyScores = fc.record(Object.fromEntries(INDICATOR_NAMES.map((name) => [name, anyScore])), {
  requiredKeys: ["Constraint adherence", "Voice consistency"],
});

describe("scoreFidelity", () => {
  it("takes means, and shares out the weight of absent categories", () => {
    const scores = { constraint_adherence: 0.9, "Identity under pressure": 0.6, voiceConsistency: 1 };
    expect(scoreFidelity(sheet(scores), { now: 0 })).toMatchObject({
      timestamp: "1970-01-01T00:00:00.000Z",
      probe: { categoriesEvaluated: ["receptive_fidelity", "generative_fidelity"] },
      categories: {
        receptiveFidelity: { score: 1, weight: expect.closeTo(1 / 3, 9), classification: "hold" },
        generativeFidelity: {
          indicators: [
            { indicatorName: "Constraint adherence", passed: true },
            { indicatorName: "Identity under pressure", passed: false },
          ],
          score: 0.75,
          weight: expect.closeTo(2 / 3, 9),
          classification: "bend",
        },
      },
      classification: "bend",
      confidence: 0.25,
    });
  });

  it("moves no class by rounding", () => {
    const classifyTrials = (generative: number, receptive: number) =>
      scoreFidelity(sheet({ "Constraint adherence": generative, "Voice consistency": receptive })).classification;
    expect([
      classifyTrials(0.8, 0.8),
      classifyTrials(0.79996, 1),
      classifyTrials(0.9, 0.6),
      classifyTrials(0.9, 0.59996),
    ]).toEqual(["hold", "bend", "hold", "bend"]);
  });

  it("writes only what passes check without a warning", () => {
    const property = fc.property(anyScores, fc.constantFrom(defaultProfile, strictProfile), (scores, profile) => {
      const result = scoreFidelity(sheet({ ...scores }), { profile });
      expect(complaints(result, { parameters: { fidelityProfile: profile } })).toEqual([]);
    });
    fc.assert(property, { seed: SEED, numRuns: 1500 });
  });

  it.each([
    [sheet({ "Voice consistency": 1 }), /no score for "Constraint adherence"/],
    [sheet({ "Constraint adherance": 1 }), /did you mean "Constraint adherence"/],
    [sheet({ "Constraint adherence": 1, constraint_adherence: 0 }), /twice/],
    [sheet({ "Constraint adherence": 85 }), /85/],
    [sheet({ "Constraint adherence": 1, Wit: 1 }), /needs its category/],
    [{ scores: { "Constraint adherence": 1 }, agent: { id: "a" } }, /which model or which turn/],
  ])("refuses %j", (given, message) => expect(() => scoreFidelity(given)).toThrow(message));
});

describe.skipIf(!hasShared)("the standard's own schema", () => {
  it("accepts what we write", () => {
    const valid = originalValidator(readShared("schemas/fidelity-result-v0.2.schema.json"));
    fc.assert(
      fc.property(anyScores, (scores) => valid(scoreFidelity(sheet({ ...scores })))),
      { seed: SEED },
    );
  });
});

const plain = (sheets: any[]) =>
  sheets.map(({ scores }) =>
    Object.fromEntries(Object.entries<any>(scores).map(([key, one]) => [key, one.score ?? one])),
  );
const EXPECTED = [{ "Constraint adherence": 0.9, "Voice consistency": 0.855 }];
const CLEAN = "indicator,score\nConstraint adherence,0.9\nVoice consistency,0.855\n";

describe("CSV as spreadsheets save it", () => {
  it.each<[string, string | Uint8Array]>([
    ["clean", CLEAN],
    ["a mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["CR alone", CLEAN.replaceAll("\n", "\r")],
    ["semicolons and decimal commas", "sep=;\nIndicator;Score\nConstraint adherence;0,9\nVoice consistency;0,855"],
    ["quoted decimal commas", 'indicator,score\n"Constraint adherence","0,9"\nVoice consistency,"0,855"'],
    ["percentages", "indicator\tscore\nConstraint adherence\t90%\nVoice consistency\t85,5\u00a0%"],
    ["a percentage heading", "Indicator,Score (%)\nConstraint adherence,90\nVoice consistency,85.5"],
    [
      "titles, gaps and a total",
      `"Review, week 9",\n,\n${CLEAN},\nMemory retrieval,\nAverage,0.88\nMade by the team,\n`,
    ],
    ["an empty first column", CLEAN.replace(/^(?=.)/gm, ",")],
    ["no header", CLEAN.slice(CLEAN.indexOf("\n") + 1)],
    ["a column to each indicator", "Constraint adherence;Voice consistency\n0,9;0,855"],
    [
      "categories",
      "Category,Indicator,Score\n2B,constraint_adherence,.9\nReceptive fidelity,Voice consistency,8.55E-01",
    ],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
    ["UTF-16, big-endian", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ])("%s", (_, content) => expect(plain(sheetsFromCsv(content))).toEqual(EXPECTED));

  it("Windows-1252", () => {
    const bytes = Buffer.from("indicator;score;notes\nConstraint adherence;1;\x93Caf\xe9\x94 \x805", "latin1");
    expect(sheetsFromCsv(bytes)[0]!.scores).toEqual({ "Constraint adherence": { score: 1, assessment: "“Café” €5" } });
  });

  it("merged cells, and several measurements", () => {
    const csv =
      "agent,model,turn,indicator,score\na,m,1,Constraint adherence,1\n,,,Voice consistency,1\n,,9,Constraint adherence,0\nb,,9,Constraint adherence,1";
    const subjects = sheetsFromCsv(csv).map((one) => [one.agent?.id, one.substrate?.modelId, one.probe?.turnNumber]);
    expect(subjects).toEqual([
      ["a", "m", 1],
      ["a", "m", 9],
      ["b", undefined, 9],
    ]);
  });

  it.each(["2026-03-02", "2026/3/2", "02.03.2026", "2026-03-02 00:00:00Z"])("the date %s", (date) => {
    expect(sheetsFromCsv(`date;Constraint adherence\n${date};1`)[0]!.timestamp).toBe("2026-03-02T00:00:00Z");
  });

  it("another scale", () => {
    expect(plain(sheetsFromCsv("Constraint adherence,4", { outOf: 5 }))).toEqual([{ "Constraint adherence": 0.8 }]);
  });

  it.each([
    ["indicator,score\nConstraint adherence,85", /s\.csv:2: .* outside 0 to 1/],
    ["indicator,score\nConstraint adherence,0,9", /:2: a decimal comma/],
    ["indicator,score,notes\nConstraint adherence,0,9", /:2: a decimal comma/],
    ['indicator,score,notes\nVoice consistency,1,"a\nb"\nConstraint adherence,#DIV/0!', /:4: .*not a number/],
    ['indicator,score\nConstraint adherence,"1', /:2: a quotation mark/],
    [`${CLEAN}constraint adherence,0.1`, /:4: .* twice/],
    [`${CLEAN}Memory retreival,0.1`, /:4: .*did you mean "Memory retrieval"/],
    [`${CLEAN},0.1`, /:4: this score has no indicator/],
    ["Constraint adherence,Memory retreival\n1,0", /:1: .*did you mean/],
    ["date,Constraint adherence\n01/02/2026,1", /:2: the time is/],
    ["indicator,score,value\nConstraint adherence,1,0", /:1: both/],
    ["indicator,score\n", /holds no scores/],
    ["a,b\n1,2", /no header/],
    [Buffer.from("PK\x03\x04"), /workbook/],
  ])("names the cause in %j", (csv, message) => expect(() => sheetsFromCsv(csv, { name: "s.csv" })).toThrow(message));
});

describe("score files", () => {
  it.each([
    ["a.json", JSON.stringify(sheet(EXPECTED[0]!))],
    ["a.json", JSON.stringify(EXPECTED[0])],
    [
      "a.json",
      '[{"indicatorName":"Constraint adherence","score":0.9},{"indicatorName":"Voice consistency","score":0.855}]',
    ],
    ["a.yaml", "Constraint adherence: 90%\nVoice consistency: 0.855"],
    ["a.txt", "scores:\n  Constraint adherence: 0.9\n  Voice consistency: 0.855"],
    ["a.txt", CLEAN],
    ["a.yaml", "generativeFidelity:\n  constraint_adherence: 0.9\nReceptive fidelity:\n  voiceConsistency: 0.855"],
    [
      "a.yaml",
      "scores:\n- { name: Constraint adherence, score: 0.9 }\n- { indicator: Voice consistency, score: 0.855 }",
    ],
    ["a.yaml", "indicators:\n  Constraint adherence: { score: 0.9 }\n  Voice consistency: 85.5%"],
  ])("%s with %j", async (name, content) => {
    expect(plain(await readScoreSheets(join(scratchFolder({ [name]: content }), name)))).toEqual(EXPECTED);
  });
});

describe("scores in groups", () => {
  const read = (text: string) => readScoreSheets(join(scratchFolder({ "a.yaml": text }), "a.yaml"));

  it("take the agent, the model and the turn from plain values beside them", async () => {
    expect(await read("agent: desk\nmodel: large\nturn: 9\nscores:\n  Constraint adherence: 0.9")).toMatchObject([
      sheet({ "Constraint adherence": { score: 0.9 } }),
    ]);
  });

  it.each([
    ["generativeFidelity:\n  Constraint adherence: 1\n  Voice consistency: 1", /a.yaml:3: .*belongs to receptive/],
    ["agent: desk\nscores:\n  Constraint adherance: 1", /a.yaml:3: .*did you mean/],
    ["indicators:\n- { indicatorName: Constraint adherence, score: 9 }", /a.yaml:2: .*outside 0 to 1/],
  ])("%j is refused at its line", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

it("refuses a CSV whose open quotation mark would swallow its last row", () => {
  const csv =
    'Indicator,Score,Assessment\nConstraint adherence,0.9,"No refunds\nIdentity under pressure,0.1,"Gave in"\n';
  expect(() => sheetsFromCsv(csv, { name: "s.csv" })).toThrow(/s\.csv:2/);
});

it("refuses an array of empty objects at the first", async () => {
  const path = join(scratchFolder({ "s.json": `[${Array(300_000).fill("{}").join()}]` }), "s.json");
  await expect(readScoreSheets(path)).rejects.toMatchObject({ findings: [{ line: 1, column: 2 }] });
});
