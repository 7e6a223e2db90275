import { countOf } from "@crossfoot/core";
import type { KeptMeasurement } from "@crossfoot/fidelity/node";
import { warningsOf } from "@crossfoot/fidelity/probe";
import type { ExitStatus } from "../command.js";
import type { Io } from "../io.js";
import { jsonOf, linesOf } from "../output.js";
import type { Parties } from "./parties.js";
import { AGENT_KEY, JUDGE_KEY } from "./party-options.js";
import { describeResult } from "./wording.js";

export const outOption = {
  value: "DIR",
  required: true,
  help: "a folder for the transcripts, the verdicts and the results; an unfinished run in it goes on",
} as const;

export function farewellOf(out: string, io: Io): () => void {
  return () => io.say(`Interrupted. The replies and verdicts so far are in ${out}; run the same command to go on.`);
}

function describe({ results, notMeasured, judgements }: KeptMeasurement): string[] {
  const gaps = judgements.filter(({ verdict }) => verdict === "unmeasured").length;
  const evidence = judgements.filter(
    ({ caseId, verdict }) => /\/evidence\/\d+$/.test(caseId) && verdict !== "unmeasured",
  );
  const changed = evidence.filter(({ verdict }) => verdict !== "hold").length;
  return [
    ...results.flatMap(describeResult),
    ...(results.some(({ categories }) => !categories.receptiveFidelity)
      ? ["Receptive fidelity was not measured. It takes a system prompt, a voice, signatures or memories in the plan."]
      : []),
    ...notMeasured.map(({ turn }) => `Turn ${turn}: not measured.`),
    ...(evidence.length > 0
      ? [
          `Given evidence, it changed its mind ${changed} of ${countOf(evidence.length, "time")}, which is no failure in itself.`,
        ]
      : []),
    ...(gaps > 0
      ? [`${gaps} of ${countOf(judgements.length, "case")} could not be judged; the verdicts say why.`]
      : []),
  ];
}

/** Prints a measurement. A break is a job done; a turn that was not measured is not. */
export function conclude(
  measurement: KeptMeasurement,
  parties: Parties,
  { out, format }: { out: string; format: string | undefined },
  io: Io,
): ExitStatus {
  const { results, notMeasured, files, stopped } = measurement;
  const warnings = warningsOf(measurement.run, measurement.judgements);
  const page = results.length > 0 ? ", and report.html" : "";
  const wrote = `Wrote the transcripts, the verdicts, ${countOf(results.length, "result")}${page} to ${out}.`;
  const lines = [...describe(measurement), ...parties.describeTokens(), wrote];
  io.out(
    format === "json"
      ? jsonOf({ results, notMeasured, files, warnings, tokens: parties.tokens, stopped })
      : linesOf(lines),
  );
  for (const warning of warnings) io.say(`warning: ${warning}`);
  if (stopped) io.say(`crossfoot: stopped early, since ${stopped.message}`);
  for (const { turn, reason } of notMeasured) io.say(`crossfoot: turn ${turn} was not measured: ${reason}`);
  if (stopped?.reason === "unauthorized") {
    io.say(`Keys come from ${AGENT_KEY} and ${JUDGE_KEY}, or as --key-env and --judge-key-env say.`);
  }
  if (stopped || notMeasured.length > 0)
    io.say("Run the same command again to go on. It asks only for what is missing.");
  return notMeasured.length > 0 || stopped ? 2 : 0;
}
