import { join } from "node:path";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { readRunFolder } from "@crossfoot/fidelity/node";
import { runPage } from "@crossfoot/fidelity/report";
import { defineCommand, type ExitStatus, forceOption } from "../command.js";
import { outOption } from "../options.js";
import { deliver } from "../output.js";

export default defineCommand({
  summary: "Write a probe's run as one web page",
  description:
    "RUN is a folder that fidelity probe wrote. The probe itself writes this page as report.html. A folder that does not verify gets no page.",
  operands: ["RUN"],
  options: { out: outOption, force: forceOption },
  examples: ["crossfoot fidelity report run --out report.html"],
  async run([path = ""], { out, force }, io): Promise<ExitStatus> {
    const folder = await readRunFolder(path);
    const turns = folder.run.header.turns.map((turn) => `turn-${turn}.json`);
    const inputs = ["transcripts.jsonl", "verdicts.jsonl", ...turns].map((name) => join(path, name));
    if (out !== undefined) refuseToOverwrite(out, inputs);
    deliver(runPage(folder), out, io, { force });
    return 0;
  },
});
