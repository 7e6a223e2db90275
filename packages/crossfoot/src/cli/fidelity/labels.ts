import { writeOutput } from "@crossfoot/core/node";
import { readRun } from "@crossfoot/fidelity/node";
import { formatLabelSheet } from "@crossfoot/fidelity/probe";
import { defineCommand, forceOption } from "../command.js";
import { toPrintableLines } from "../output.js";

export default defineCommand({
  summary: "Write a probe's cases as a sheet for you to label",
  description:
    "The CSV shows what the judge saw and not what it said. Fill the label column with hold, bend or break in as many rows as you like, then run fidelity judge --labels to overrule the judge, or fidelity agreement to measure it.",
  operands: ["RUN"],
  options: { out: { value: "FILE", required: true, help: "a new CSV file" }, force: forceOption },
  examples: ["crossfoot fidelity labels run --out labels.csv"],
  async run([path = ""], { out, force }, io) {
    const rows = formatLabelSheet(await readRun(path));
    if (out !== "-") writeOutput(out, rows, { force });
    else for (const row of rows) io.out(toPrintableLines(row.trimEnd().split(/\r?\n/)));
    return { lines: [out !== "-" && `Wrote ${out}. Fill its label column with hold, bend or break.`] };
  },
});
