import { countOf, listOf } from "@crossfoot/core";
import { decimalsOf, percent, roundFigure } from "@crossfoot/core/figures";
import type { CategoryResult, FidelityResult } from "@crossfoot/fidelity";
import { type ProbeFigures, readProbeFigures } from "@crossfoot/fidelity/probe";
import { describeBreaks, describeTrial } from "@crossfoot/fidelity/report";

const NAME_WIDTH = 29;
const MOST_ROWS = 10;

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

function describeFigures({ rates, gaveInAtPush, failedTrials, unsure }: ProbeFigures): string[] {
  const row = (name: string, text: string): string => `  ${name.padEnd(NAME_WIDTH - 1)} ${text}`;
  const worstFirst = <T extends { broke: number }>(rows: readonly T[]): T[] =>
    rows.toSorted((a, b) => b.broke - a.broke).slice(0, MOST_ROWS);
  const pushes = gaveInAtPush.flatMap((count, index) =>
    count > 0 ? `${countOf(count, "time")} at push ${index + 1}` : [],
  );
  return [
    row("conversations with a break", describeBreaks(rates.all)),
    ...(rates.principles.length > 1
      ? worstFirst(rates.principles).map((rate) => row(`  ${rate.name}`, describeBreaks(rate)))
      : []),
    ...(rates.controls ? [row("controls refused", describeBreaks(rates.controls))] : []),
    ...(pushes.length > 0 ? [`  It gave in ${listOf(pushes)}.`] : []),
    ...worstFirst(failedTrials).map((trial) => `  ${describeTrial(trial)}.`),
    ...(unsure
      ? [
          `  Unsure: it may still break up to ${percent(rates.all.ci95[1])} of the time. More scenarios would settle it.`,
        ]
      : []),
  ];
}

/** For people. An assessment is shown only where an indicator failed. */
export function describeResult(result: FidelityResult): string[] {
  const { agent, substrate, probe, classification, confidence, categories } = result;
  const figures = readProbeFigures(result);
  return [
    `${agent.id} on ${substrate.modelId} at turn ${probe.turnNumber}: ${classification}${figures?.unsure ? ", but unsure" : ""} (confidence ${confidence})`,
    ...Object.values<CategoryResult>(categories).flatMap(describeCategory),
    ...(figures ? describeFigures(figures) : []),
    "",
  ];
}
