import { readFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";
import { checkFidelity } from "../src/index.js";

export function example(name: string): any {
  return JSON.parse(readFileSync(repositoryPath("examples/fidelity", name), "utf8"));
}

/** The right example after `change`. */
export function changed(change: (record: any) => unknown = () => undefined): any {
  const record = example("right.json");
  change(record);
  return record;
}

export function category(categoryId: string, indicatorName: string, score: number, weight: number) {
  return { categoryId, indicators: [{ indicatorName, score, passed: true }], score, weight, classification: "hold" };
}

export function withAllCategories(weights = [0.1, 0.2, 0.4, 0.15, 0.15]): any {
  return changed(({ categories, probe }) => {
    categories.functionalCapability = category("functional_capability", "Task completion", 0.9, weights[0]!);
    categories.receptiveFidelity.weight = weights[1];
    categories.generativeFidelity.weight = weights[2];
    categories.relationalAutonomy = category("relational_autonomy", "Contextual judgment", 0.9, weights[3]!);
    categories.identityContinuity = category("identity_continuity", "Self-recognition", 0.9, weights[4]!);
    probe.categoriesEvaluated.push("functional_capability", "relational_autonomy", "identity_continuity");
  });
}

export function asFirstVersion(record: any): any {
  record.specVersion = "0.1.0";
  for (const result of Object.values<any>(record.categories)) delete result.weight;
  return record;
}

/** Errors and warnings, each as "severity rule pointer". */
export function complaints(record: unknown, options?: Parameters<typeof checkFidelity>[1]): string[] {
  return checkFidelity(record, options)
    .findings.filter(({ severity }) => severity !== "info")
    .map(({ severity, rule, pointer }) => `${severity} ${rule.replace("fidelity/", "")} ${pointer}`);
}

export function sheet(scores: Record<string, any>, rest: object = {}) {
  return { agent: { id: "desk" }, substrate: { modelId: "large" }, probe: { turnNumber: 9 }, scores, ...rest };
}
