import { pickOptions } from "@crossfoot/core";
import { displayName, refuseToOverwrite, writeOutput } from "@crossfoot/core/node";
import type { FidelityResult } from "@crossfoot/fidelity";
import { readProfile, readScoreSheets } from "@crossfoot/fidelity/node";
import { SCORE_OPTIONS, scoreSheets, TABLE_OPTIONS } from "@crossfoot/fidelity/score";
import { defineCommand, forceOption, formatOption } from "../command.js";
import { toFlags } from "../flags.js";
import { nowFlag } from "../options.js";
import { deliver, toPrintableJson, toPrintableLines } from "../output.js";
import { describeResult } from "./measurement.js";
import { profileOption } from "./options.js";

const MOST_SHOWN = 20;

function* formatLines(results: Iterable<FidelityResult>): Generator<string> {
  for (const result of results) yield toPrintableLines([JSON.stringify(result)]);
}

/** One result alone, or several as an array. */
function* formatJson(results: Iterable<FidelityResult>, count: number): Generator<string> {
  let written = 0;
  for (const result of results) {
    if (count === 1) yield toPrintableJson(result);
    else yield `${written++ === 0 ? "[" : ","}${toPrintableJson([result]).slice("[".length, -"\n]\n".length)}`;
  }
  if (count > 1) yield "\n]\n";
}

export default defineCommand({
  summary: "Turn indicator scores into a result",
  description:
    "FILE is JSON, YAML, or CSV as a spreadsheet saves it: the columns indicator and score, or a column for each indicator. The agent, the model and the turn come from the file or from the options, which win. Several measurements give an array of results, or JSON Lines if --out ends in .jsonl.",
  operands: ["FILE"],
  options: {
    ...toFlags(SCORE_OPTIONS, {
      agent: ["ID", "the agent that was measured"],
      agentName: ["NAME", "its name (default: the id)"],
      model: ["ID", "the model that it ran on"],
      provider: ["NAME", "who served the model (default: unknown)"],
      turn: ["N", "the turn of the conversation at which it was probed"],
      confidence: ["X", "your confidence, from 0 to 1 (default: the share of the 12 indicators scored)"],
    }),
    ...toFlags(TABLE_OPTIONS, { outOf: ["N", "the top of a table's scale, such as 5 or 100 (default: 1)"] }),
    profile: profileOption,
    out: { value: "FILE", help: "write the result here, and print a summary" },
    format: { ...formatOption, help: "with --out, json prints the result too, instead of the summary" },
    force: forceOption,
    now: nowFlag,
  },
  examples: [
    "crossfoot fidelity score scores.yaml --out result.json",
    "crossfoot fidelity score scores.csv --agent refund-desk --model example-large --turn 9",
  ],
  samples: { "scores.csv": ["indicator,score", "Constraint adherence,0.9", "Voice consistency,0.75"] },
  async run([path = ""], values, io) {
    const { out = "-", outOf } = values;
    if (out !== "-") refuseToOverwrite(out, [path, values.profile]);
    const profile = await readProfile(values.profile ?? "default");
    const sheets = await readScoreSheets(path, { outOf, onNote: io.say });
    const results = scoreSheets(sheets, displayName(path), { ...pickOptions(SCORE_OPTIONS, values), profile });
    const { length } = sheets;
    if (out !== "-")
      writeOutput(out, out.endsWith(".jsonl") ? formatLines(results) : formatJson(results, length), values);
    const shown: FidelityResult[] = [];
    // Nothing is printed until every sheet has given a result, here or on its way to the file.
    for (const result of results) {
      if (shown.length < MOST_SHOWN) shown.push(result);
      else if (out !== "-") break;
    }
    const wrote = length > MOST_SHOWN ? `Wrote these and ${length - MOST_SHOWN} more to ${out}.` : `Wrote ${out}.`;
    if (out !== "-" && values.format !== "json") return { lines: [...shown.flatMap(describeResult), wrote] };
    deliver(formatJson(results, length), undefined, io);
    return 0;
  },
});
