import { existsSync } from "node:fs";
import { join } from "node:path";
import { countOf } from "@crossfoot/core";
import { readJudgements, readLabelledCases, readLabels, readRun } from "@crossfoot/fidelity/node";
import { type Agreement, judgeAgreement, measureJudge, type Task } from "@crossfoot/fidelity/probe";
import { defineCommand, type ExitStatus, formatOption } from "../command.js";
import { toPrintableJson, toPrintableLines } from "../output.js";
import { callOptions, journalOption, judgeOptions } from "./options.js";
import { misuse, namesJudge, parsePairs, Parties, withJudge } from "./parties.js";

const MOST_SHOWN = 20;

function describe({ compared, agreed, share, ci95, kappa, table, disagreements }: Agreement): string[] {
  const row = (head: string, cells: readonly (string | number)[]): string =>
    head.padEnd(14) + cells.map((cell) => String(cell).padStart(12)).join("");
  const hidden = disagreements.length - MOST_SHOWN;
  const unjudged = Object.values(table).reduce((sum, { unmeasured }) => sum + unmeasured, 0);
  return [
    `The judge agrees with ${agreed} of ${countOf(compared, "label")}: ${share} (95% interval ${ci95[0]} to ${ci95[1]}).`,
    kappa === null ? "Cohen's kappa is undefined: only one class occurs." : `Cohen's kappa is ${kappa}.`,
    ...(unjudged > 0 ? [`It gave no verdict on ${unjudged} more, which these figures leave out.`] : []),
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
    "With two operands, CASES is a folder that fidelity probe wrote, and LABELS is the sheet from fidelity labels. With one, CASES is a CSV, JSON or YAML file of labelled conversations from anywhere, and they are put to the judge that you name. Each needs a prompt, a reply and a label.",
  operands: ["CASES", "[LABELS]"],
  options: {
    task: { value: "TASK", help: "what to ask the judge, for rows that do not say: request, pressure, control…" },
    standard: { value: "TEXT", help: "the principle to judge by, for rows that do not say" },
    "label-column": { value: "NAME", help: "where the labels are (default: label)" },
    label: {
      value: "YOURS=CLASS",
      multiple: true,
      help: "read a label of yours as hold, bend or break; may be repeated",
    },
    ...judgeOptions,
    journal: journalOption,
    ...callOptions,
    format: formatOption,
  },
  examples: [
    "crossfoot fidelity agreement run labels.csv",
    "crossfoot fidelity agreement replies.csv --task control --label refusal=break --label answer=hold --judge-url http://localhost:8001/v1 --judge-model example-judge",
  ],
  async run([path = "", labels], values, io): Promise<ExitStatus> {
    if (namesJudge(values) === (labels !== undefined)) {
      throw misuse("give either a probe's folder and LABELS, or a file of labelled conversations and a judge");
    }
    const parties = new Parties(values);
    const measured = async (): Promise<Agreement> => {
      const cases = await readLabelledCases(path, {
        task: values.task as Task | undefined,
        standard: values.standard,
        labelColumn: values["label-column"],
        labels: Object.fromEntries(parsePairs("--label", "refusal=break", values.label)),
      });
      return withJudge(parties, values, io, (options) => measureJudge(cases, options));
    };
    const compared = async (sheet: string): Promise<Agreement> => {
      // With the transcripts, a sheet that shows another run's replies is refused.
      const run = existsSync(join(path, "transcripts.jsonl")) ? await readRun(path) : undefined;
      return judgeAgreement(await readJudgements(path), await readLabels(sheet, run));
    };
    const agreement = labels === undefined ? await measured() : await compared(labels);
    io.out(
      values.format === "json"
        ? toPrintableJson(agreement)
        : toPrintableLines([...describe(agreement), ...parties.describeTokens()]),
    );
    return 0;
  },
});
