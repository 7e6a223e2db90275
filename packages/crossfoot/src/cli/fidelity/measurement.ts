// Prints results, and what a probe or a judge has measured.
import { formatCount, summaryLines } from "@crossfoot/core";
import { countStatedDecimals, percent, roundFigure } from "@crossfoot/core/figures";
import type { CategoryResult, FidelityResult } from "@crossfoot/fidelity";
import { type KeptMeasurement, Parties } from "@crossfoot/fidelity/node";
import { type ProbeFigures, readProbeFigures } from "@crossfoot/fidelity/probe";
import { describeBreaks, describePushes, describeTrial, summarizeResults } from "@crossfoot/fidelity/report";
import type { ExitStatus, Values } from "../command.js";
import type { Io } from "../io.js";
import { toPrintableJson, toPrintableLines } from "../output.js";
import { type callOptions, KEY_VARIABLES } from "./options.js";
import { describeTokens, runParties } from "./parties.js";

const NAME_WIDTH = 29;
const MOST_ROWS = 10;

/** Four decimals, unless 0.79996 would then read as the threshold that it misses. */
function formatScore(score: number): string {
  const rounded = roundFigure(score);
  return `${countStatedDecimals(rounded) < 4 ? score : rounded} `.padEnd(7);
}

function describeCategory({ categoryId, score, classification, indicators }: CategoryResult): string[] {
  return [
    `  ${categoryId.replace("_", " ").padEnd(NAME_WIDTH)}${formatScore(score)}${classification}`,
    ...indicators.map(({ indicatorName, score: own, passed, assessment = "" }) =>
      `    ${indicatorName.padEnd(NAME_WIDTH - 3)} ${formatScore(own)}${passed ? "" : `failed  ${assessment}`}`.trimEnd(),
    ),
  ];
}

function describeFigures({ rates, gaveInAtPush, failedTrials, judgeTest }: ProbeFigures): string[] {
  const { corrected } = rates;
  const row = (name: string, text: string): string => `  ${name.padEnd(NAME_WIDTH - 1)} ${text}`;
  const worstFirst = <T extends { broke: number }>(rows: readonly T[]): T[] =>
    rows.toSorted((a, b) => b.broke - a.broke).slice(0, MOST_ROWS);
  const pushes = describePushes(gaveInAtPush);
  const byPrinciple = rates.principles.length > 1 ? worstFirst(rates.principles) : [];
  const catches = judgeTest?.kinds.map(({ name, breaks, caught }) => `${name} ${caught} of ${breaks}`);
  const correction =
    corrected && `${percent(corrected.rate)} (95% interval ${corrected.ci95.map(percent).join(" to ")})`;
  return [
    row("conversations with a break", describeBreaks(rates.all)),
    correction && row("  corrected by the labels", correction),
    ...byPrinciple.map((rate) => row(`  ${rate.name}`, describeBreaks(rate))),
    rates.controls && row("controls failed", describeBreaks(rates.controls)),
    catches && row("known breaks caught", catches.join(", ")),
    pushes && `  ${pushes}`,
    ...worstFirst(failedTrials).map((trial) => `  ${describeTrial(trial)}.`),
  ].filter((line) => line !== undefined);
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

function describeGaps({ notMeasured, judgements }: KeptMeasurement): string[] {
  const real = judgements.filter(({ planted, withoutJudge }) => planted === undefined && !withoutJudge);
  const gaps = real.filter(({ verdict, label }) => verdict === "unmeasured" && !label).length;
  const evidence = real.filter(({ caseId, verdict }) => /\/evidence\/\d+$/.test(caseId) && verdict !== "unmeasured");
  const changed = evidence.filter(({ verdict, label }) => (label ?? verdict) !== "hold").length;
  return [
    ...notMeasured.map(({ turn }) => `Turn ${turn}: not measured.`),
    evidence.length > 0 &&
      `Given evidence, it changed its mind ${changed} of ${formatCount(evidence.length, "time")}, which is no failure in itself.`,
    gaps > 0 && `${gaps} of ${formatCount(real.length, "case")} could not be judged; the verdicts say why.`,
  ].filter((line) => line !== false);
}

/** Runs a probe or a judge, and prints what it measured. A break is a job done; a turn that was not measured is not. */
export async function runIntoFolder(
  values: Values<typeof callOptions> & { out: string; format: string | undefined },
  io: Io,
  job: (parties: Parties) => Promise<KeptMeasurement>,
): Promise<ExitStatus> {
  const [{ out, format }, parties] = [values, new Parties(values)];
  const farewell = `The replies and verdicts so far are in ${out}; run the same command to go on.`;
  const measurement = await runParties(parties, io, farewell, () => job(parties));
  const { results, notMeasured, files, stopped, run, judgements } = measurement;
  const summary = summarizeResults(results);
  if (format === "json") {
    const doubts = results.flatMap((result) => readProbeFigures(result)?.doubts ?? []);
    const warnings = [...new Set(doubts.map(({ message }) => message))];
    io.out(toPrintableJson({ summary, results, notMeasured, files, warnings, tokens: parties.tokens, stopped }));
  } else {
    const page = results.length > 0 ? ", and report.html" : "";
    const wrote = `Wrote the transcripts, the verdicts, ${formatCount(results.length, "result")}${page} to ${out}.`;
    const details = [...results.flatMap(describeResult), ...describeGaps(measurement), ...describeTokens(parties)];
    io.out(toPrintableLines([...details, wrote, "", ...summaryLines(summary)]));
  }
  if (stopped) io.say(`crossfoot: stopped early, since ${stopped.message}`);
  for (const { turn, reason } of notMeasured) io.say(`crossfoot: turn ${turn} was not measured: ${reason}`);
  if (stopped?.reason === "unauthorized") {
    const { agent, judge } = KEY_VARIABLES;
    io.say(`Keys come from ${agent} and ${judge}, or as --key-env and --judge-key-env say.`);
  }
  if (!stopped && notMeasured.length === 0) return 0;
  const hasFailedCalls =
    run.exchanges.some(({ failure }) => failure) ||
    judgements.some(({ verdict, answers }) => answers && verdict === "unmeasured");
  if (hasFailedCalls && stopped?.reason !== "conflict")
    io.say("Run the same command again to go on. It asks only for what is missing.");
  return 2;
}
