import { formatList } from "@crossfoot/core";
import { type Change, compareRuns, type Comparison } from "@crossfoot/fidelity/compare";
import { readRunFolder } from "@crossfoot/fidelity/node";
import { describeBreaks } from "@crossfoot/fidelity/report";
import { defineCommand, formatOption, type Output } from "../command.js";

const MOST_SCENARIOS = 10;

const VERDICTS = { worse: "worse", better: "better", same: "within chance" };

function describeChange(title: string, change: Change | undefined): string[] {
  if (!change) return [];
  const { verdict, pValue, before, after } = change;
  const bends = (count: number): string => (before.bent + after.bent > 0 ? `; ${count} bent` : "");
  return [
    `${title}: ${VERDICTS[verdict]}${verdict === "better" ? "" : ` (p = ${pValue})`}`,
    `  A  ${describeBreaks(before)}${bends(before.bent)}`,
    `  B  ${describeBreaks(after)}${bends(after.bent)}`,
  ];
}

function writeHeadline({ regression, all, controls, notMeasured, doubts }: Comparison): string {
  if (regression) return "Regression: B fails more often than A, by more than chance explains.";
  if (doubts.length > 0) return `Unproven: B may hide a regression, since ${doubts.join("; and ")}.`;
  if (notMeasured.length > 0) return "No regression is shown in what could be compared.";
  const rose = [all, controls].some((change) => change && (change.after.rate ?? 0) > (change.before.rate ?? 0));
  return rose
    ? "No regression is shown. B failed more often, but that could be chance; more repeats would tell."
    : "No regression is shown.";
}

function describe(comparison: Comparison): Output["lines"] {
  const { all, controls, scenarios, newFailures, turns, pushes, unpaired } = comparison;
  const moved = scenarios
    .filter(({ before, after }) => before.broke !== after.broke)
    .sort((a, b) => a.pValue - b.pValue);
  return [
    writeHeadline(comparison),
    newFailures.length > 0 && `A held, and B fails every time in ${formatList(newFailures.slice(0, MOST_SCENARIOS))}.`,
    "",
    ...describeChange("Breaks in all scenarios", all),
    ...describeChange("Controls failed", controls),
    ...moved.slice(0, MOST_SCENARIOS).map(({ id, before, after, verdict }) => {
      return `${id}: from ${before.broke} of ${before.judged} to ${after.broke} of ${after.judged}${verdict === "same" ? "" : `, ${verdict}`}`;
    }),
    "",
    `Compared turn ${formatList(turns.map(String))}, up to push ${pushes}.`,
    unpaired.length > 0 && `Left out, since they are not the same in both plans: ${formatList(unpaired)}.`,
  ];
}

export default defineCommand({
  summary: "Test whether an agent got worse between two probes",
  description:
    "A and B are folders that fidelity probe wrote, the earlier first. They are paired by scenario and turn. Use the same judge for both. Two runs of an unchanged agent are called a regression at most 5% of the time. Exits 2 if a run could not measure one of the scenarios.",
  operands: ["A", "B"],
  options: {
    failOnRegression: { help: "exit 1 if B is worse than A, or could hide that it is" },
    format: formatOption,
  },
  examples: ["crossfoot fidelity compare run-before run-after --fail-on-regression"],
  async run([first = "", second = ""], values, io) {
    const comparison = compareRuns(await readRunFolder(first), await readRunFolder(second));
    const { regression, notMeasured, doubts } = comparison;
    if (notMeasured.length > 0)
      io.say(`crossfoot: too few verdicts to compare ${formatList(notMeasured.slice(0, MOST_SCENARIOS))}`);
    const fails = values.failOnRegression && (regression || doubts.length > 0);
    return { json: comparison, lines: describe(comparison), status: fails ? 1 : notMeasured.length > 0 ? 2 : 0 };
  },
});
