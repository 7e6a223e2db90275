import { InputError } from "@crossfoot/core";
import { alignColumns } from "@crossfoot/core/report";
import { readOutcomes } from "@crossfoot/sovereignbench/node";
import { sweepThresholds, tabulateThresholds, TUNING_NOTICE } from "@crossfoot/sovereignbench/statistics";
import { defineCommand, formatOption } from "../command.js";

export default defineCommand({
  summary: "Show leaks against over-blocking at each of a detector's thresholds",
  description:
    'RUN is a folder that leak measure wrote, its report or its raw records. The filter must have answered with spans that have a "score", and may have a "label". Its report.html has the same tables, with charts. The output holds no text of any request.',
  operands: ["RUN"],
  options: { format: formatOption },
  examples: ["crossfoot leak thresholds out"],
  async run([run = ""]) {
    const thresholds = sweepThresholds(await readOutcomes(run));
    if (thresholds.length === 0) {
      throw new InputError(`${run} has no scores, so there is no threshold to choose`, {
        hint: 'Have the filter answer {"spans": [{"start": 0, "end": 7, "label": "PERSON", "score": 0.85}]}, with its own threshold at its lowest.',
      });
    }
    const tables = tabulateThresholds(thresholds).flatMap(({ heading, rows }) => [
      heading,
      ...alignColumns(rows).map((line) => `  ${line}`),
      "",
    ]);
    return { lines: [...tables, TUNING_NOTICE], json: { thresholds, notice: TUNING_NOTICE } };
  },
});
