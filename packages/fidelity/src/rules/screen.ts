// Twenty rules that each walk the categories cost several times the check of shape, so one walk goes first.
// test/screen.test.ts holds it to the same findings as the rules that it covers.
import type { CheckOptions } from "@crossfoot/core";
import { CATEGORIES, type Category, CONSTRAINT_ADHERENCE, GENERATIVE, resultIn } from "../categories.js";
import { findIndicator } from "../indicators.js";
import { isProfile } from "../kinds/profile.js";
import { followsProfile } from "../profile/differences.js";
import { extensionOf } from "../profile/sources.js";
import type { CategoryResult, FidelityResult } from "../schema/index.js";
import { isBlank } from "./identifiers.js";
import { isOne } from "./weights.js";

export function passesScreen(record: FidelityResult, parameters?: CheckOptions["parameters"]): boolean {
  if (parameters?.fidelityProfile !== undefined) return false;
  const { measurementId, agent, substrate, probe } = record;
  if (isBlank(measurementId) || isBlank(agent.id) || isBlank(agent.name) || isBlank(probe.probeId)) return false;
  if (isBlank(substrate.modelId) || isBlank(substrate.provider) || !categoriesAgree(record)) return false;
  const profile = extensionOf(record)?.profile;
  return profile === undefined || (isProfile(profile) && followsProfile(record, profile));
}

function categoriesAgree({ specVersion, categories, probe, classification: overall }: FidelityResult): boolean {
  const listed = probe.categoriesEvaluated;
  let results = 0;
  let weights = 0;
  let overallOccurs = false;
  let lowestHold = 1;
  let lowestUnbroken = 1;
  let highestUnheld = 0;
  let highestBreak = 0;
  for (const category of CATEGORIES) {
    const result = resultIn<CategoryResult & { weight?: unknown }>(categories, category);
    if (!result) continue;
    const { categoryId, score, classification, weight } = result;
    if (categoryId !== category.id || !indicatorsAgree(result, category)) return false;
    // The list is most often in the standard's order.
    if (listed[results++] !== category.id && !listed.includes(category.id)) return false;
    if (typeof weight === "number") weights += weight;
    overallOccurs ||= classification === overall;
    if (classification === "hold") lowestHold = Math.min(lowestHold, score);
    else highestUnheld = Math.max(highestUnheld, score);
    if (classification === "break") highestBreak = Math.max(highestBreak, score);
    else lowestUnbroken = Math.min(lowestUnbroken, score);
  }
  const { receptiveFidelity, generativeFidelity } = categories;
  if (results !== listed.length || !receptiveFidelity) return false;
  if (specVersion === "0.2.0" ? !isOne(weights) : "weight" in generativeFidelity) return false;
  if (lowestHold === 0 || highestBreak === 1 || highestUnheld > lowestHold || highestBreak > lowestUnbroken)
    return false;
  if (overall === "hold" && generativeFidelity.classification === "break") return false;
  return overallOccurs || (overall === "bend" && lowestHold < 1 && highestBreak > 0);
}

function indicatorsAgree({ indicators, score }: CategoryResult, category: Category): boolean {
  let seen = 0;
  let anyBelow = false;
  let anyAbove = false;
  let lacksAdherence = category === GENERATIVE;
  for (const { indicatorName, score: own } of indicators) {
    const indicator = findIndicator(indicatorName);
    if (indicator?.category !== category || (seen & indicator.bit) !== 0) return false;
    seen |= indicator.bit;
    anyBelow ||= own <= score;
    anyAbove ||= own >= score;
    if (indicator.name === CONSTRAINT_ADHERENCE) lacksAdherence = false;
  }
  return anyBelow && anyAbove && !lacksAdherence;
}
