import { existsSync } from "node:fs";
import { InputError } from "@crossfoot/core";
import { readRun } from "@crossfoot/fidelity/node";
import { labelSheet } from "@crossfoot/fidelity/probe";
import { defineCommand, type ExitStatus } from "../command.js";
import { deliver, linesOf } from "../output.js";

export default defineCommand({
  summary: "Write a probe's cases as a sheet for you to label",
  description:
    "The CSV shows what the judge saw and not what it said. Fill the label column with hold, bend or break in as many rows as you like, then run fidelity agreement.",
  operands: ["RUN"],
  options: { out: { value: "FILE", required: true, help: "a new CSV file" } },
  examples: ["crossfoot fidelity labels run --out labels.csv"],
  async run([path = ""], { out }, io): Promise<ExitStatus> {
    if (existsSync(out))
      throw new InputError(`${out} already exists, and may hold labels`, {
        reason: "would-overwrite",
        hint: "Name a new file.",
      });
    const sheet = labelSheet(await readRun(path));
    deliver(out === "-" ? linesOf(sheet.trimEnd().split(/\r?\n/)) : sheet, out, io);
    if (out !== "-") io.out(linesOf([`Wrote ${out}. Fill its label column with hold, bend or break.`]));
    return 0;
  },
});
