import { checkAny } from "@crossfoot/core";
import { describe, expect, it } from "vitest";
import { checkFidelity, fidelityKind, standard } from "../src/index.js";
import { probePlanKind, runHeaderKind } from "../src/check/plan.js";
import { profileKind } from "../src/check/profile.js";
import { scoreSheetKind } from "../src/check/score-sheet.js";
import { asFirstVersion, category, changed, complaints, example, sheet, withAllCategories } from "./samples.js";

const GENERATIVE = "/categories/generativeFidelity";
const RECEPTIVE = "/categories/receptiveFidelity";
const generative = (record: any) => record.categories.generativeFidelity;
const receptive = (record: any) => record.categories.receptiveFidelity;

describe("the examples", () => {
  it("right.json is clean, in either version", () => {
    expect(complaints(changed())).toEqual([]);
    expect(complaints(asFirstVersion(changed()))).toEqual([]);
  });

  it("wrong.json has its three faults", () => {
    expect(complaints(example("wrong.json"))).toEqual([
      "error weight-sum /categories",
      `error constraint-adherence ${GENERATIVE}/indicators`,
      "warning hidden-break /classification",
    ]);
  });
});

describe("weights", () => {
  it.each([
    [[0.7, 0.2, 0.1, 0, 0], []],
    [[1 / 3, 1 / 3, 1 / 3, 0, 0], []],
    [[0.333333, 0.333333, 0.333333, 0, 0], []],
    [[0.333, 0.333, 0.333, 0, 0], ["warning weight-rounding /categories"]],
    [[0.167, 0.167, 0.5, 0.167, 0], ["warning weight-rounding /categories"]],
    [[0.33, 0.33, 0.33, 0, 0], ["error weight-sum /categories"]],
    [[0.333, 0.333, 0.332, 0, 0], ["error weight-sum /categories"]],
    [[1, 1, 1, 1, 1], ["error weight-sum /categories"]],
    [[0, 0, 0, 0, 0], ["error weight-sum /categories"]],
  ])("%j", (weights, expected) => expect(complaints(withAllCategories(weights))).toEqual(expected));

  it("counts an extension's weight", () => {
    const record = changed((r) => {
      generative(r).weight = 0.5;
      r.categories.toolSafety = { score: 1, weight: 0.2 };
    });
    expect(complaints(record)).toEqual([]);
  });
});

describe("one mistake gives one finding", () => {
  const cases: [string, (record: any) => unknown, string][] = [
    [
      "a copied id",
      (r) => (receptive(r).categoryId = "generative_fidelity"),
      `error category-id ${RECEPTIVE}/categoryId`,
    ],
    ["an empty list", (r) => (r.probe.categoriesEvaluated = []), "error unlisted-category /probe/categoriesEvaluated"],
    [
      "listed with no result",
      (r) => r.probe.categoriesEvaluated.push("identity_continuity"),
      "warning listed-category /probe/categoriesEvaluated/2",
    ],
    [
      "listed twice",
      (r) => r.probe.categoriesEvaluated.push("receptive_fidelity"),
      "warning listed-category /probe/categoriesEvaluated/2",
    ],
    [
      "a misspelt category key",
      (r) => (r.categories = { receptiveFidelty: receptive(r), generativeFidelity: generative(r) }),
      "warning core/misspelt-key /categories/receptiveFidelty",
    ],
    [
      "generative fidelity alone",
      (r) => {
        r.categories = { generativeFidelity: { ...generative(r), weight: 1 } };
        r.probe.categoriesEvaluated.shift();
      },
      "warning receptive-missing /categories",
    ],
    [
      "no generative indicators",
      (r) => (generative(r).indicators = []),
      `error constraint-adherence ${GENERATIVE}/indicators`,
    ],
    ["no receptive indicators", (r) => (receptive(r).indicators = []), `warning indicators ${RECEPTIVE}/indicators`],
    [
      "misspelt constraint adherence",
      (r) => (generative(r).indicators[0].indicatorName = "Constraint adherance"),
      `error constraint-adherence ${GENERATIVE}/indicators/0/indicatorName`,
    ],
    [
      "constraint adherence elsewhere",
      (r) => {
        receptive(r).indicators.push(generative(r).indicators.shift());
        generative(r).score = 0.8;
      },
      `error constraint-adherence ${GENERATIVE}/indicators`,
    ],
    ...["voice_consistency", "Humour", "Task completion", " "].map((name): (typeof cases)[number] => [
      `the indicator "${name}"`,
      (r) => (receptive(r).indicators[1].indicatorName = name),
      `warning indicators ${RECEPTIVE}/indicators/1/indicatorName`,
    ]),
    ["a blank id", (r) => (r.agent.id = " "), "warning empty-id /agent/id"],
    ["a time to come", (r) => (r.timestamp = "2999-01-01T00:00:00Z"), "warning future-time /timestamp"],
    ["a score too high", (r) => (generative(r).score = 0.91), `warning score-range ${GENERATIVE}/score`],
    ["a score too low", (r) => (generative(r).score = 0.79), `warning score-range ${GENERATIVE}/score`],
    [
      "classes out of order",
      (r) => (receptive(r).classification = "bend"),
      `warning class-order ${RECEPTIVE}/classification`,
    ],
    ["an overall class too low", (r) => (r.classification = "bend"), "warning overall-class /classification"],
    [
      "a hold over nothing but breaks",
      (r) => (generative(r).classification = receptive(r).classification = "break"),
      "warning overall-class /classification",
    ],
    ["a hidden break", (r) => (generative(r).classification = "break"), "warning hidden-break /classification"],
    [
      "a hold at 0",
      (r) => (r.categories.receptiveFidelity = category("receptive_fidelity", "Voice consistency", 0, 0.3)),
      `warning class-extremes ${RECEPTIVE}/classification`,
    ],
    ["0.2.0 with no weights", (r) => (asFirstVersion(r).specVersion = "0.2.0"), `error core/missing-key ${GENERATIVE}`],
    ["a short version", (r) => (asFirstVersion(r).specVersion = "0.1"), "error core/value /specVersion"],
    [
      "wrong weights under 0.1.0",
      (r) => Object.assign(r, { specVersion: "0.1.0" }, void (generative(r).weight = 0.1)),
      "warning early-weights /categories",
    ],
  ];
  it.each(cases)("%s", (_, change, expected) => expect(complaints(changed(change))).toEqual([expected]));
});

describe("honest records are left alone", () => {
  it.each(["constraint_adherence", "constraintAdherence", "CONSTRAINT-ADHERENCE", "Constraint\u2013adherence"])(
    "%s",
    (name) => expect(complaints(changed((r) => (generative(r).indicators[0].indicatorName = name)))).toEqual([]),
  );

  it("a score rounded past its only indicator", () => {
    const record = changed((r) => {
      generative(r).indicators = [{ indicatorName: "Constraint adherence", score: 0.8467, passed: true }];
    });
    expect(complaints(record)).toEqual([]);
  });
});

describe("recognition", () => {
  it("claims a damaged result, and not a score sheet", () => {
    const { categories } = changed();
    expect(checkAny([fidelityKind], { categories }).kind).toBe("fidelity");
    expect(checkAny([fidelityKind], sheet({ "Constraint adherence": 1 })).kind).toBe("unknown");
  });
});

describe("notes", () => {
  const notes = (record: unknown) =>
    Object.fromEntries(checkFidelity(record).findings.map(({ rule, actual }) => [rule, actual]));

  it("give the aggregate and the level", () => {
    // 0.3 × 0.9 + 0.7 × 0.85
    expect(notes(changed())).toEqual({ "fidelity/aggregate": 0.865, "fidelity/level": 2 });
    expect(notes(asFirstVersion(withAllCategories()))).toEqual({ "fidelity/level": 3 });
  });
});

describe("an indicator's name", () => {
  it.each(["Constraint adherence (refunds)", "2B.1 Constraint Adherence", "constraint_adherence_score"])(
    "%s meets §3.3, and only warns",
    (name) => {
      const record = changed(({ categories }) => (categories.generativeFidelity.indicators[0].indicatorName = name));
      expect(complaints(record)).toEqual([
        "warning indicators /categories/generativeFidelity/indicators/0/indicatorName",
      ]);
    },
  );

  it("may be spelt the British way", () => {
    const record = withAllCategories();
    record.categories.relationalAutonomy.indicators[0].indicatorName = "contextual_judgement";
    expect(complaints(record)).toEqual([]);
  });
});

it("the standard lists the rule of every file that a job takes", () => {
  const ids = [profileKind, scoreSheetKind, probePlanKind, runHeaderKind].flatMap(({ rules }) =>
    rules.map(({ id }) => id),
  );
  expect(ids).toHaveLength(5);
  expect(standard.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
});
