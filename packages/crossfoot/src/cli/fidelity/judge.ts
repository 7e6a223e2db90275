import { optionError } from "@crossfoot/core";
import { judgeInFolder, readLabels, readProfile, readRun, readRunFolder } from "@crossfoot/fidelity/node";
import { defineCommand, forceOption, formatOption } from "../command.js";
import { runIntoFolder } from "./measurement.js";
import { callOptions, folderOption, judgeOptions, profileOption } from "./options.js";
import { namesParty, showJudging, startJudge } from "./parties.js";

export default defineCommand({
  summary: "Judge a probe's transcripts again, or apply your labels",
  description:
    "RUN is a folder that fidelity probe wrote, or its transcripts.jsonl. The agent is not called, and the new results keep the time at which it answered. With --labels and no judge, the run's own verdicts and profile are used.",
  operands: ["RUN"],
  options: {
    out: folderOption,
    force: forceOption,
    ...judgeOptions,
    labels: { value: "FILE", help: "the filled sheet from fidelity labels; each label overrules the judge" },
    profile: profileOption,
    ...callOptions,
    format: formatOption,
  },
  examples: [
    "crossfoot fidelity judge run --out run-2 --judge-url http://localhost:8001/v1 --judge-model other-judge",
    "crossfoot fidelity judge run --out run-2 --labels labels.csv",
  ],
  async run([path = ""], values, io) {
    const hasJudge = namesParty("judge", values);
    if (!hasJudge && values.labels === undefined) {
      throw optionError("name the judge with --judge-url, --judge-module or --judge-command, or give --labels");
    }
    const kept = hasJudge ? undefined : await readRunFolder(path);
    const run = kept?.run ?? (await readRun(path));
    const options = {
      judgements: kept?.judgements,
      judgeName: kept?.judgeName,
      labels: values.labels === undefined ? undefined : await readLabels(values.labels, run),
      profile: values.profile === undefined ? kept?.profile : await readProfile(values.profile),
      concurrency: values.concurrency,
      force: values.force,
      onProgress: showJudging(io),
      onNote: io.say,
    };
    return runIntoFolder(values, io, async (parties) =>
      judgeInFolder(run, values.out, { ...options, ...(hasJudge && (await startJudge(parties, values))) }),
    );
  },
});
