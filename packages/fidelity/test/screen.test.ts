import { defineKind } from "@crossfoot/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkFidelity, fidelityKind } from "../src/index.js";
import { defaultProfile, strictProfile } from "../src/profile/index.js";
import { passesScreen } from "../src/rules/screen.js";
import { scoreFidelity } from "../src/score/index.js";
import { asFirstVersion, changed, sheet } from "./samples.js";

const unscreened = defineKind({ ...fidelityKind, screen: undefined });
const NOW = Date.UTC(2026, 5, 1);
const score = fc.constantFrom(0, 0.3, 0.5, 0.7, 0.75, 0.8, 0.85, 0.9, 1);
const required = { "Constraint adherence": score, "Voice consistency": score };
const scores = fc.record(
  { ...required, "Self-interrogation": score, "Task completion": score, "Self-recognition": score },
  { requiredKeys: ["Constraint adherence", "Voice consistency"] },
);

function leaves(value: any): [holder: any, key: string][] {
  return Object.keys(value).flatMap((key) => (typeof value[key] === "object" ? leaves(value[key]) : [[value, key]]));
}

/** Values that keep a field's shape, so that the rules run. */
function othersFor(key: string, value: unknown): unknown[] {
  if (typeof value === "number") return key === "turnNumber" ? [0] : [0, 0.3, 0.499, 0.8, 0.85, 1, value * 0.999];
  if (typeof value === "boolean") return [!value];
  if (key === "classification") return ["hold", "bend", "break"];
  if (key === "indicatorName") return ["constraint_adherence", "Self-interrogation", "Task completion", "Humour"];
  if (key === "timestamp") return ["2030-01-01T00:00:00Z"];
  return key === "categoryId" || /^\d$/.test(key) ? ["generative_fidelity", "relational_autonomy"] : [" "];
}

it("the screen never changes what is found", () => {
  const fired = new Set<string>();
  let screened = 0;
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat())), { maxLength: 2 });
  const form = fc.constantFrom<(record: any) => unknown>(
    () => undefined,
    (record) => delete record.metadata,
    (record) => delete asFirstVersion(record).metadata,
    (record) => Object.assign(record, { specVersion: "0.1.0", metadata: {} }),
    (record) => delete asFirstVersion(record).categories.receptiveFidelity && record.probe.categoriesEvaluated.shift(),
    (record) => record.probe.categoriesEvaluated.push("relational_autonomy"),
  );
  const profiles = fc.constantFrom(defaultProfile, strictProfile, { ...defaultProfile, overall: "weighted" as const });
  const property = fc.property(scores, profiles, form, edits, (given, profile, reshape, changes) => {
    const record = scoreFidelity(sheet({ ...given }), { profile, now: NOW });
    reshape(record);
    for (const [where, what] of changes) {
      const all = leaves(record).filter(([, key]) => key !== "specVersion");
      const [holder, key] = all[where % all.length]!;
      const others = othersFor(key, holder[key]);
      holder[key] = others[what % others.length];
    }
    const { findings } = unscreened.check(record, { now: NOW });
    expect(checkFidelity(record, { now: NOW }).findings).toEqual(findings);
    for (const { rule } of findings) fired.add(rule);
    if (passesScreen(record)) screened++;
  });
  fc.assert(property, { seed: 8, numRuns: 5000 });
  expect(screened).toBeGreaterThan(1000);
  const silent = fidelityKind.rules.map(({ id }) => id).filter((id) => !fired.has(id));
  expect(silent).toEqual(["fidelity/profile-class", "fidelity/profile-settings"]);
});

it("a record that throws when read is still a finding", () => {
  const record = changed((one) => Object.defineProperty(one, "agent", { get: () => JSON.parse("{") }));
  expect(checkFidelity(record).ok).toBe(false);
});

it.each([0, 0.05, 0.1, 0.5, 0.865, 0.100001, 0.999999, 1])("the aggregate %d is printed as it is", (figure) => {
  const record = changed(({ categories }) => Object.values<any>(categories).forEach((one) => (one.score = figure)));
  const note = checkFidelity(record).findings.find(({ rule }) => rule === "fidelity/aggregate");
  expect(note).toMatchObject({ actual: figure, message: `the aggregate Σ score × weight is ${figure}` });
});
