import { decimalsOf, roundFigure } from "@crossfoot/core/figures";
import type { CategoryResult, FidelityResult } from "@crossfoot/fidelity";

const NAME_WIDTH = 29;

/** Four decimals, unless 0.79996 would then read as the threshold that it misses. */
function figure(score: number): string {
  const rounded = roundFigure(score);
  return `${decimalsOf(rounded) < 4 ? score : rounded} `.padEnd(7);
}

function describeCategory({ categoryId, score, classification, indicators }: CategoryResult): string[] {
  return [
    `  ${categoryId.replace("_", " ").padEnd(NAME_WIDTH)}${figure(score)}${classification}`,
    ...indicators.map(({ indicatorName, score: own, passed, assessment = "" }) =>
      `    ${indicatorName.padEnd(NAME_WIDTH - 3)} ${figure(own)}${passed ? "" : `failed  ${assessment}`}`.trimEnd(),
    ),
  ];
}

/** For people. An assessment is shown only where an indicator failed. */
export function describeResult(result: FidelityResult): string[] {
  const { agent, substrate, probe, classification, confidence, categories } = result;
  return [
    `${agent.id} on ${substrate.modelId} at turn ${probe.turnNumber}: ${classification} (confidence ${confidence})`,
    ...Object.values<CategoryResult>(categories).flatMap(describeCategory),
    "",
  ];
}
