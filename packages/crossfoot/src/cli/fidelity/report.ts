import { join } from "node:path";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { readRunFolder } from "@crossfoot/fidelity/node";
import { runPage } from "@crossfoot/fidelity/report";
import { defineCommand, type ExitStatus } from "../command.js";
import { deliver } from "../output.js";

export default defineCommand({
  summary: "Write a probe's run as one web page",
  description: "RUN is a folder that fidelity probe wrote. The probe itself writes this page as report.html.",
  operands: ["RUN"],
  options: { out: { value: "FILE", help: "write the page here (default: standard output)" } },
  examples: ["crossfoot fidelity report run --out report.html"],
  async run([path = ""], { out }, io): Promise<ExitStatus> {
    const folder = await readRunFolder(path);
    const names = [
      "transcripts.jsonl",
      "verdicts.jsonl",
      ...folder.run.header.turns.map((turn) => `turn-${turn}.json`),
    ];
    if (out !== undefined)
      refuseToOverwrite(
        out,
        names.map((name) => join(path, name)),
      );
    deliver(runPage(folder), out, io);
    return 0;
  },
});
