import { readProfile, readRun, RunFolder } from "@crossfoot/fidelity/node";
import { judgeRun } from "@crossfoot/fidelity/probe";
import { defineCommand, formatOption } from "../command.js";
import { conclude, outOption, showJudging } from "./measurement.js";
import { profileOption } from "./options.js";
import { concurrencyOf, judgeOf } from "./parties.js";
import { callOptions, judgeOptions } from "./party-options.js";

export default defineCommand({
  summary: "Judge a probe's transcripts again, without calling the agent",
  description:
    "RUN is a folder that fidelity probe wrote, or its transcripts.jsonl. The new results keep the time at which the agent answered.",
  operands: ["RUN"],
  options: { out: outOption, ...judgeOptions, profile: profileOption, ...callOptions, format: formatOption },
  examples: ["crossfoot fidelity judge run --out run-2 --judge-url http://localhost:8001/v1 --judge-model other-judge"],
  async run([path = ""], values, io) {
    const folder = new RunFolder(values.out);
    const run = await readRun(path);
    const options = {
      ...(await judgeOf(values)),
      profile: await readProfile(values.profile ?? "default"),
      concurrency: concurrencyOf(values),
      onProgress: showJudging(io),
    };
    [run.header, ...run.exchanges].forEach(folder.keep);
    return conclude(await judgeRun(run, options), folder, values.format, io);
  },
});
