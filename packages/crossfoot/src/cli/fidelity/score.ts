import { InputError, isInputError } from "@crossfoot/core";
import { displayName, refuseToOverwrite, writeOutput } from "@crossfoot/core/node";
import type { FidelityResult } from "@crossfoot/fidelity";
import { readProfile, readScoreSheets } from "@crossfoot/fidelity/node";
import { scoreFidelity, type ScoreSheet } from "@crossfoot/fidelity/score";
import { integerArgument, numberArgument, timeArgument } from "../arguments.js";
import { defineCommand, type ExitStatus, type Values, forceOption, formatOption } from "../command.js";
import { nowOption } from "../options.js";
import { toPrintableJson, toPrintableLines } from "../output.js";
import { describeResult } from "./measurement.js";
import { profileOption } from "./options.js";

const MOST_SHOWN = 20;

const subjectOptions = {
  agent: { value: "ID", help: "the agent that was measured" },
  "agent-name": { value: "NAME", help: "its name (default: the id)" },
  model: { value: "ID", help: "the model that it ran on" },
  provider: { value: "NAME", help: "who served the model (default: unknown)" },
  turn: { value: "N", help: "the turn of the conversation at which it was probed" },
  confidence: { value: "X", help: "your confidence, from 0 to 1 (default: the share of the 12 indicators scored)" },
} as const;

function withFlags(sheet: ScoreSheet, values: Values<typeof subjectOptions>): ScoreSheet {
  const { agent, substrate, probe, confidence } = sheet;
  return {
    ...sheet,
    agent: { ...agent, id: values.agent ?? agent?.id, name: values["agent-name"] ?? agent?.name },
    substrate: {
      ...substrate,
      modelId: values.model ?? substrate?.modelId,
      provider: values.provider ?? substrate?.provider,
    },
    probe: { ...probe, turnNumber: integerArgument("--turn", values.turn) ?? probe?.turnNumber },
    confidence: numberArgument("--confidence", values.confidence, { max: 1 }) ?? confidence,
  };
}

function* formatLines(results: Iterable<FidelityResult>): Generator<string> {
  for (const result of results) yield toPrintableLines([JSON.stringify(result)]);
}

/** One result alone, or several as an array. */
function* formatJson(results: Iterable<FidelityResult>, count: number): Generator<string> {
  let written = 0;
  for (const result of results) {
    const text = toPrintableJson(result);
    if (count === 1) yield text;
    else
      yield `${++written === 1 ? "[" : ","}\n${text.trimEnd().replace(/^/gm, "  ")}${written === count ? "\n]\n" : ""}`;
  }
}

export default defineCommand({
  summary: "Turn indicator scores into a result",
  description:
    "FILE is JSON, YAML, or CSV as a spreadsheet saves it: the columns indicator and score, or a column for each indicator. The agent, the model and the turn come from the file or from the options, which win. Several measurements give an array of results, or JSON Lines if --out ends in .jsonl.",
  operands: ["FILE"],
  options: {
    ...subjectOptions,
    "out-of": { value: "N", help: "the top of a table's scale, such as 5 or 100 (default: 1)" },
    profile: profileOption,
    out: { value: "FILE", help: "write the result here, and print a summary" },
    format: { ...formatOption, help: "with --out, json prints the result too, instead of the summary" },
    force: forceOption,
    now: nowOption,
  },
  examples: [
    "crossfoot fidelity score scores.yaml --out result.json",
    "crossfoot fidelity score scores.csv --agent refund-desk --model example-large --turn 9",
  ],
  samples: { "scores.csv": ["indicator,score", "Constraint adherence,0.9", "Voice consistency,0.75"] },
  async run([path = ""], values, io): Promise<ExitStatus> {
    const { out } = values;
    if (out !== undefined) refuseToOverwrite(out, [path, values.profile]);
    const now = timeArgument("--now", values.now) ?? Date.now();
    const profile = await readProfile(values.profile ?? "default");
    const outOf = numberArgument("--out-of", values["out-of"], { min: 1 });
    const sheets = await readScoreSheets(path, { outOf, onNote: io.say });
    const shown: FidelityResult[] = [];

    // One at a time, since results are many times the size of their scores.
    function* score(): Generator<FidelityResult> {
      for (const [index, sheet] of sheets.entries()) {
        try {
          const result = scoreFidelity(withFlags(sheet, values), { profile, now });
          if (index < MOST_SHOWN || values.format === "json") shown.push(result);
          yield result;
        } catch (error) {
          if (!isInputError(error)) throw error;
          const which = sheets.length > 1 ? `, measurement ${index + 1} of ${sheets.length}` : "";
          throw new InputError(`${displayName(path)}${which}: ${error.message}`, error);
        }
      }
    }

    if (out === undefined || out === "-") {
      // Nothing is printed unless all of it can be.
      for (const text of [...formatJson(score(), sheets.length)]) io.out(text);
      return 0;
    }
    writeOutput(out, out.endsWith(".jsonl") ? formatLines(score()) : formatJson(score(), sheets.length), values);
    const wrote =
      sheets.length > MOST_SHOWN ? `Wrote these and ${sheets.length - MOST_SHOWN} more to ${out}.` : `Wrote ${out}.`;
    if (values.format === "json") for (const text of formatJson(shown, shown.length)) io.out(text);
    else io.out(toPrintableLines([...shown.flatMap(describeResult), wrote]));
    return 0;
  },
});
