import type { CategoryResult, FidelityResult } from "@crossfoot/fidelity";

const NAME_WIDTH = 29;

function figure(score: number): string {
  return String(Number(score.toFixed(4))).padEnd(7);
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
