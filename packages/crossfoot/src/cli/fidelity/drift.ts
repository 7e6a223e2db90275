import { dirname } from "node:path";
import { formatCount, InputError, pickOptions, summaryLines } from "@crossfoot/core";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { DRIFT_OPTIONS, DriftCheck, driftPage, type DriftSeries, summarizeDrift } from "@crossfoot/fidelity/drift";
import { findForgery } from "@crossfoot/fidelity/node";
import { checkFiles } from "../../node/check-files.js";
import { findInputs } from "../../node/inputs.js";
import { defineCommand } from "../command.js";
import { toFlags } from "../flags.js";
import { toPrintableLines } from "../output.js";
import { showProgress } from "../report.js";
import { openReportOrPage, reportOrPageOptions } from "./report-or-page.js";

const MOST_AGENTS_SHOWN = 20;
const MOST_STEPS_SHOWN = 12;

function describeSeries({ agent, steps }: DriftSeries): string {
  if (steps.length < 2) return `${agent}: one step only, so drift was not measured`;
  const classes = steps.slice(-MOST_STEPS_SHOWN).map(({ readings }) => readings.overall.classification);
  return `${agent}, ${formatCount(steps.length, "step")}: ${steps.length > classes.length ? "… " : ""}${classes.join(" → ")}`;
}

export default defineCommand({
  summary: "Find falls in score or class among an agent's results",
  description:
    "Results are checked, grouped by agent and put in order. Among several runs, each is as good as its worst turn. Results at one place in the order count as one step, with their mean scores and worst classes. Falls are warnings, so add --strict to fail on them.",
  operands: ["PATH…"],
  options: {
    ...toFlags(DRIFT_OPTIONS, {
      by: ["ORDER", "the order (default: time, then turn)"],
      minFall: ["X", "the least fall in score to report (default: 0.05)"],
    }),
    ...reportOrPageOptions,
  },
  examples: ["crossfoot fidelity drift results/ --by turn", "crossfoot fidelity drift results/ --out drift.html"],
  async run(paths, values, io) {
    const files = (await findInputs(paths, () => undefined)).map(({ path }) => path);
    if (values.out !== undefined) refuseToOverwrite(values.out, [...files, values.config]);
    const drift = new DriftCheck(pickOptions(DRIFT_OPTIONS, values));
    const report = await openReportOrPage(values, io);
    const errors: string[] = [];
    const forgeries: string[] = [];
    for (const folder of new Set(files.map(dirname))) {
      const forgery = await findForgery(folder);
      if (forgery !== undefined) forgeries.push(forgery);
    }
    const summary = await checkFiles(paths, {
      across: drift,
      rules: report.settings,
      onProgress: showProgress(io),
      onFinding(finding) {
        const { severity, rule, file, line, message } = finding;
        if (severity === "info") return;
        report.add(finding);
        const isFault = severity === "error" && !rule.endsWith("-fall");
        if (isFault) errors.push(`${[file, line].filter(Boolean).join(":")}: ${message}`);
      },
    });
    const { series } = drift;
    if (series.length === 0 && summary.errors === 0 && summary.problems?.length === 0) {
      throw new InputError(`there is no Relational Fidelity result in ${paths.join(", ")}`);
    }
    const problems = [...(summary.problems ?? []), ...forgeries];
    const faults = [...problems, ...errors];
    const standing = summarizeDrift(series, faults);
    // The reporter has printed the errors already.
    const notes =
      faults.length > 0
        ? [standing.headline]
        : [...series.slice(0, MOST_AGENTS_SHOWN).map(describeSeries), ...summaryLines(standing)];
    const status = report.close({ ...summary, problems, kinds: undefined }, { notes, data: { series, standing } });
    report.write(() => toPrintableLines(driftPage(series, faults).trimEnd().split("\n")));
    return status;
  },
});
