import { judgeInFolder, readProfile, readRun } from "@crossfoot/fidelity/node";
import { defineCommand, formatOption } from "../command.js";
import { showJudging } from "./judging.js";
import { conclude, farewellOf, outOption } from "./measurement.js";
import { profileOption } from "./options.js";
import { Parties } from "./parties.js";
import { callOptions, judgeOptions } from "./party-options.js";

export default defineCommand({
  summary: "Judge a probe's transcripts again, without calling the agent",
  description:
    "RUN is a folder that fidelity probe wrote, or its transcripts.jsonl. The new results keep the time at which the agent answered.",
  operands: ["RUN"],
  options: { out: outOption, ...judgeOptions, profile: profileOption, ...callOptions, format: formatOption },
  examples: ["crossfoot fidelity judge run --out run-2 --judge-url http://localhost:8001/v1 --judge-model other-judge"],
  async run([path = ""], values, io) {
    const parties = new Parties(values);
    const [run, profile] = [await readRun(path), await readProfile(values.profile ?? "default")];
    const options = { profile, concurrency: parties.concurrency, onProgress: showJudging(io), onNote: io.say };
    const measurement = await parties.during(
      async () => judgeInFolder(run, values.out, { ...options, ...(await parties.judge(values)) }),
      farewellOf(values.out, io),
    );
    return conclude(measurement, parties, values, io);
  },
});
