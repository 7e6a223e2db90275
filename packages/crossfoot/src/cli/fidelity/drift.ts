import { countOf, type Finding, InputError } from "@crossfoot/core";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { DriftCheck, driftPage, type DriftSeries } from "@crossfoot/fidelity/drift";
import { checkFiles } from "../../node/check-files.js";
import { findInputs } from "../../node/inputs.js";
import { numberArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { deliver, linesOf } from "../output.js";
import { FORMATS, openReport, reportOptions, showProgress } from "../report.js";

const MOST_AGENTS_SHOWN = 20;
const MOST_STEPS_SHOWN = 12;

function describeSeries({ agent, steps }: DriftSeries): string {
  if (steps.length < 2) return `${agent}: one step only, so drift was not measured`;
  const classes = steps.slice(-MOST_STEPS_SHOWN).map(({ readings }) => readings.overall.classification);
  return `${agent}, ${countOf(steps.length, "step")}: ${steps.length > classes.length ? "… " : ""}${classes.join(" → ")}`;
}

/** The page shows falls itself. */
function asProblem({ rule, file, line, message }: Finding): string[] {
  return rule.endsWith("-fall") ? [] : [`${[file, line].filter(Boolean).join(":")}: ${message}`];
}

export default defineCommand({
  summary: "Find falls in score or class among an agent's results",
  description:
    "Results are checked, grouped by agent and put in order. Those at one place in the order count as one step, with their mean scores and worst classes. Falls are warnings, so add --strict to fail on them.",
  operands: ["PATH…"],
  options: {
    by: { value: "ORDER", choices: ["time", "turn", "model"], help: "the order (default: time, then turn)" },
    "min-fall": { value: "X", help: "the least fall in score to report (default: 0.05)" },
    ...reportOptions,
    format: { ...reportOptions.format, choices: [...FORMATS, "html" as const] },
    out: { value: "FILE", help: "write the report here" },
  },
  examples: [
    "crossfoot fidelity drift results/ --by turn",
    "crossfoot fidelity drift results/ --format html --out drift.html",
  ],
  async run(paths, values, io) {
    const { format, out, by } = values;
    if (out !== undefined) {
      const inputs = await findInputs(paths, () => undefined);
      refuseToOverwrite(out, [...inputs.map(({ path }) => path), values.config]);
    }
    const drift = new DriftCheck({ by, minFall: numberArgument("--min-fall", values["min-fall"], { max: 1 }) });
    const held: string[] = [];
    const toTerminal = out === undefined && format !== "html";
    const sink = toTerminal ? io : { ...io, colour: false, out: (text: string) => void held.push(text) };
    const report = await openReport({ ...values, format: format === "html" ? "json" : format }, sink);
    const problems: string[] = [];
    const summary = await checkFiles(paths, {
      across: drift,
      rules: report.settings,
      onProgress: showProgress(io),
      onFinding(finding) {
        if (finding.severity === "info") return;
        report.add(finding);
        if (format === "html") problems.push(...asProblem(finding));
      },
    });
    const { series } = drift;
    if (series.length === 0 && summary.errors === 0 && summary.problems?.length === 0) {
      throw new InputError(`there is no Relational Fidelity result in ${paths.join(", ")}`);
    }
    const notes = series.slice(0, MOST_AGENTS_SHOWN).map(describeSeries);
    const status = report.close({ ...summary, kinds: undefined }, { notes, data: { series } });
    if (toTerminal) return status;
    const page = (): string => driftPage(series, [...(summary.problems ?? []), ...problems]).trimEnd();
    deliver(format === "html" ? linesOf(page().split("\n")) : held.join(""), out, io);
    return status;
  },
});
