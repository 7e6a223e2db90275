import { defineKind, type Finding, isObject, type JsonObject, type Kind } from "@crossfoot/core";
import { fidelityResultV02Builder } from "../generated/builders.js";
import { fidelityResultV02Shape, fidelityResultV01Shape } from "../generated/shapes.js";
import { categoryId, listedCategory, receptiveMissing, unlistedCategory } from "./rules/categories.js";
import { classExtremes, classOrder, hiddenBreak, overallClass, scoreRange } from "./rules/classes.js";
import { emptyId, futureTime } from "./rules/identifiers.js";
import { constraintAdherence, indicatorNames } from "./rules/indicators.js";
import { aggregateNote, levelNote } from "./rules/notes.js";
import { ownProfile, profileClass, profileSettings, unreadableProfile } from "./rules/profile.js";
import { earlyWeights, weightRounding, weightSum } from "./rules/weights.js";
import type { FidelityResult } from "./schema/index.js";

/** A miswritten version still picks its shape, so that it is not also told to add weights. */
function isFirstVersion({ specVersion }: JsonObject): boolean {
  if (specVersion === "0.2.0") return false;
  return specVersion === 0.1 || (typeof specVersion === "string" && /^v?0\.1(\.|$)/.test(specVersion));
}

function recognise({ categories, specVersion, scores }: JsonObject): boolean | undefined {
  if (isObject(categories) && "generativeFidelity" in categories) return true;
  // A score sheet shares most of a result's keys, and often its folder.
  return scores !== undefined && categories === undefined && specVersion === undefined ? false : undefined;
}

/** No weight anywhere is one mistake, however many categories there are. */
function mergeMissingWeights(value: unknown, faults: Finding[]): Finding[] {
  const missing = faults.filter(({ message }) => message.endsWith('lacks the required key "weight"'));
  const categories = isObject(value) && isObject(value.categories) ? Object.values(value.categories) : [];
  const kept = missing.find(({ pointer }) => pointer === "/categories/generativeFidelity");
  if (!kept || missing.length < categories.length) return faults;
  const rest = faults.filter((fault) => !missing.includes(fault));
  // Without a version that we know, there is no telling whether weights are due.
  if (isObject(value) && value.specVersion !== "0.2.0") return rest;
  const message = 'no category has a "weight", which 0.2.0 requires of each; add them, or set specVersion to "0.1.0"';
  return [...rest, { ...kept, message }];
}

export const fidelityKind: Kind<FidelityResult, "fidelity"> = defineKind<FidelityResult, "fidelity">({
  id: "fidelity",
  title: "Relational Fidelity result",
  shape: fidelityResultV02Shape,
  builder: fidelityResultV02Builder,
  olderVersions: [{ version: "0.1.0", shape: fidelityResultV01Shape, matches: isFirstVersion }],
  signature: ["measurementId", "substrate", "probe"],
  recognise,
  explainFaults: mergeMissingWeights,
  rules: [
    ...[weightSum, weightRounding, earlyWeights, categoryId, unlistedCategory, listedCategory, receptiveMissing],
    ...[constraintAdherence, indicatorNames, emptyId, unreadableProfile, ownProfile, profileClass, profileSettings],
    ...[scoreRange, classExtremes, classOrder, overallClass, hiddenBreak, futureTime, aggregateNote, levelNote],
  ],
  checked: ["shape", "weights, category ids and indicators", "scores and classes against each other"],
  notChecked: [
    "classes against thresholds, unless the record carries its profile or --profile gives one",
    "how the probe was run (§5): no record shows it",
  ],
});
