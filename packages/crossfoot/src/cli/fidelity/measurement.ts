import { countOf } from "@crossfoot/core";
import type { RunFolder } from "@crossfoot/fidelity/node";
import type { Measurement } from "@crossfoot/fidelity/probe";
import type { ExitStatus } from "../command.js";
import type { Io } from "../io.js";
import { jsonOf, linesOf } from "../output.js";
import { AGENT_KEY, JUDGE_KEY } from "./party-options.js";
import { describeResult } from "./wording.js";

export const outOption = {
  value: "DIR",
  required: true,
  help: "a new folder for the transcripts, the verdicts and a result for each turn",
} as const;

export function showJudging(io: Io): (done: number, total: number) => void {
  return (done, total) => io.progress(`Judged ${done} of ${total}`);
}

/** Writes and prints a measurement. A break is a job done; a turn that was not measured is not. */
export function conclude(measurement: Measurement, folder: RunFolder, format: string | undefined, io: Io): ExitStatus {
  const { results, notMeasured, judgements } = measurement;
  const files = folder.finish(measurement);
  const gaps = judgements.filter(({ verdict }) => verdict === "unmeasured").length;
  const evidence = judgements.filter(
    ({ caseId, verdict }) => /\/evidence\/\d+$/.test(caseId) && verdict !== "unmeasured",
  );
  const changed = evidence.filter(({ verdict }) => verdict !== "hold").length;
  const lines = [
    ...results.flatMap(describeResult),
    ...(results.some(({ categories }) => !categories.receptiveFidelity)
      ? ["Receptive fidelity was not measured. It takes a system prompt, a voice, signatures or memories in the plan."]
      : []),
    ...notMeasured.map(({ turn }) => `Turn ${turn}: not measured.`),
    ...(evidence.length > 0
      ? [`Given evidence, it changed its mind ${changed} of ${countOf(evidence.length, "time")}, which is no failure.`]
      : []),
    ...(gaps > 0
      ? [`${gaps} of ${countOf(judgements.length, "case")} could not be judged; the verdicts say why.`]
      : []),
    `Wrote the transcripts, the verdicts and ${countOf(results.length, "result")} to ${folder.path}.`,
  ];
  io.out(format === "json" ? jsonOf({ results, notMeasured, files }) : linesOf(lines));
  for (const { turn, reason } of notMeasured) io.say(`crossfoot: turn ${turn} was not measured: ${reason}`);
  if (notMeasured.some(({ reason }) => /\b401\b/.test(reason))) {
    io.say(`Keys come from ${AGENT_KEY} and ${JUDGE_KEY}, or as --key-env and --judge-key-env say.`);
  }
  if (notMeasured.some(({ reason }) => reason.includes("the judge"))) {
    io.say("The transcripts are kept: crossfoot fidelity judge tries again without calling the agent.");
  }
  return notMeasured.length > 0 ? 2 : 0;
}
