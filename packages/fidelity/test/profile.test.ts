import { describe, expect, it } from "vitest";
import { profileKind } from "../src/check/profile.js";
import { claimAsMarkdown, classify, conformanceClaim, defaultProfile, strictProfile } from "../src/profile.js";
import { scoreFidelity } from "../src/score/index.js";
import { asFirstVersion, changed, complaints, sheet } from "./samples.js";

const GENERATIVE = "/categories/generativeFidelity";
const under = (fidelityProfile: unknown) => ({ parameters: { fidelityProfile } });
const errors = (record: unknown, profile: unknown) =>
  complaints(record, under(profile)).filter((complaint) => complaint.startsWith("error"));

describe("classes", () => {
  it("a score on a threshold reaches it, and one just below does not", () => {
    expect(0.3 * 0.8 + 0.7 * 0.8).toBeLessThan(0.8);
    const scores = [0.3 * 0.8 + 0.7 * 0.8, 0.799999999, 0.5, 0.499999999];
    expect(scores.map((score) => classify(score, defaultProfile))).toEqual(["hold", "bend", "bend", "break"]);
  });

  it.each([
    ["weighted", "bend"],
    ["generative-cap", "break"],
    ["worst-category", "break"],
  ] as const)("under %s, a generative break with an aggregate that holds is a %s", (overall, expected) => {
    const weights = { ...defaultProfile.weights, generativeFidelity: 0.05, receptiveFidelity: 0.55 };
    const scores = { "Constraint adherence": 0.4, "Voice consistency": 1 };
    const result = scoreFidelity(sheet(scores), { profile: { ...defaultProfile, weights, overall } });
    expect(result.classification).toBe(expected);
  });

  it("only worst-category lets another category lower the whole", () => {
    const scores = sheet({ "Constraint adherence": 1, "Voice consistency": 0.89 });
    expect(scoreFidelity(scores, { profile: strictProfile }).classification).toBe("bend");
    expect(scoreFidelity(scores, { profile: { ...strictProfile, overall: "weighted" } }).classification).toBe("hold");
  });
});

describe("a given profile", () => {
  it("recomputes the classes of both versions", () => {
    for (const record of [changed(), asFirstVersion(changed())]) {
      expect(errors(record, defaultProfile)).toEqual([]);
      expect(errors(record, strictProfile)).toEqual([
        `error profile-class ${GENERATIVE}/classification`,
        "error profile-class /classification",
      ]);
    }
  });

  it("only warns of other weights", () => {
    expect(complaints(changed(), under(defaultProfile))).toEqual(["warning profile-settings /categories"]);
  });

  it("is an error if it cannot be used", () => {
    expect(errors(changed(), { name: "half" })).toEqual(["error profile-class "]);
  });
});

describe("a result is rechecked from its own profile", () => {
  const cases: [string, (result: any) => unknown, string][] = [
    ["the overall class", (r) => (r.classification = "hold"), "error own-profile /classification"],
    [
      "a category's class",
      (r) => (r.categories.generativeFidelity.classification = "hold"),
      `error own-profile ${GENERATIVE}/classification`,
    ],
    ["a score", (r) => (r.categories.generativeFidelity.score = 0.95), `error own-profile ${GENERATIVE}/score`],
    [
      "a pass flag",
      (r) => (r.categories.generativeFidelity.indicators[0].passed = true),
      `error own-profile ${GENERATIVE}/indicators/0/passed`,
    ],
    [
      "the weights",
      (r) => (r.categories.generativeFidelity.weight = r.categories.receptiveFidelity.weight = 0.5),
      "error own-profile /categories",
    ],
    ["one weight", (r) => (r.categories.generativeFidelity.weight = 0.5), "error weight-sum /categories"],
    [
      "the profile",
      (r) => delete r.metadata.crossfoot.profile.thresholds,
      "warning unreadable-profile /metadata/crossfoot/profile",
    ],
  ];
  it.each(cases)("editing %s gives one finding", (_, edit, expected) => {
    const result = scoreFidelity(sheet({ "Constraint adherence": 0.6, "Voice consistency": 0.9 }));
    edit(result);
    expect(complaints(result)).toEqual([expected]);
  });
});

describe("profile files", () => {
  it.each([
    [{ weights: { ...defaultProfile.weights, generativeFidelity: 0.5 } }, "/weights"],
    [{ thresholds: { hold: 0.5, bend: 0.8 } }, "/thresholds/bend"],
    [{ thresholds: { hold: 80, bend: 0.5 } }, "/thresholds/hold"],
    [{ passMarks: { default: 0.7, "Constraint adherance": 0.9 } }, "/passMarks/Constraint adherance"],
    [{ formatVersion: 2 }, "/formatVersion"],
    [{ claim: { level: 2, indicators: ["Constraint adherence"] } }, "/claim/level"],
    [{ claim: { level: 1, indicators: ["Constraint adherence", "Wit"] } }, "/claim/indicators/1"],
  ])("%j is refused", (change, pointer) => {
    const { ok, findings } = profileKind.check({ ...defaultProfile, ...change });
    expect([ok, findings[0]?.pointer]).toEqual([false, pointer]);
  });
});

describe("the claim", () => {
  it("states all that §7.2 lists", () => {
    const claim = conformanceClaim({ ...strictProfile, claim: { level: 1, indicators: ["constraint_adherence"] } });
    expect(claim).toMatchObject({
      level: 1,
      categories: [
        { categoryId: "generative_fidelity", weight: 1, indicators: [{ name: "Constraint adherence", passMark: 0.9 }] },
      ],
      thresholds: { hold: 0.9, bend: 0.7 },
      tolerances: { break: 0.02, bend: 0.05 },
      confidence: expect.stringContaining("interval"),
      extensions: [expect.stringContaining("metadata.crossfoot")],
    });
  });

  it("keeps a user's text as text", () => {
    const markdown = claimAsMarkdown(conformanceClaim({ ...defaultProfile, name: "<b>\n# [x](y)" }));
    expect(markdown).toContain(String.raw`"\<b\> \# \[x\](y)"`);
  });
});
