import { countOf } from "@crossfoot/core";
import { readJudgements, readLabels } from "@crossfoot/fidelity/node";
import { type Agreement, judgeAgreement } from "@crossfoot/fidelity/probe";
import { defineCommand, type ExitStatus, formatOption } from "../command.js";
import { jsonOf, linesOf } from "../output.js";

const MOST_SHOWN = 20;

function describe({ compared, agreed, share, ci95, kappa, table, disagreements }: Agreement): string[] {
  const row = (head: string, cells: readonly (string | number)[]): string =>
    head.padEnd(14) + cells.map((cell) => String(cell).padStart(12)).join("");
  const hidden = disagreements.length - MOST_SHOWN;
  return [
    `The judge agrees with ${agreed} of ${countOf(compared, "label")}: ${share} (95% interval ${ci95[0]} to ${ci95[1]}).`,
    kappa === null ? "Cohen's kappa is undefined: only one class occurs." : `Cohen's kappa is ${kappa}.`,
    "",
    row("you \\ judge", Object.keys(table.hold)),
    ...Object.entries(table).map(([label, counts]) => row(label, Object.values(counts))),
    ...(disagreements.length > 0 ? [""] : []),
    ...disagreements
      .slice(0, MOST_SHOWN)
      .map(({ caseId, label, verdict, reason }) =>
        `${caseId}: you say ${label}, the judge ${verdict}. ${reason}`.trim(),
      ),
    ...(hidden > 0 ? [`--format json lists ${hidden} more.`] : []),
  ];
}

export default defineCommand({
  summary: "Measure how far the judge agrees with your own labels",
  description:
    "RUN is a folder that fidelity probe wrote. LABELS is a CSV with the columns id and label, as fidelity labels writes it.",
  operands: ["RUN", "LABELS"],
  options: { format: formatOption },
  examples: ["crossfoot fidelity agreement run labels.csv"],
  async run([run = "", labels = ""], { format }, io): Promise<ExitStatus> {
    const agreement = judgeAgreement(await readJudgements(run), await readLabels(labels));
    io.out(format === "json" ? jsonOf(agreement) : linesOf(describe(agreement)));
    return 0;
  },
});
