import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatCount, optionError, pickOptions } from "@crossfoot/core";
import { addUp } from "@crossfoot/core/figures";
import { alignColumns } from "@crossfoot/core/report";
import {
  LABEL_OPTIONS,
  Parties,
  readJudgements,
  readLabelledCases,
  readLabels,
  readRun,
} from "@crossfoot/fidelity/node";
import { type Agreement, judgeAgreement, measureJudge } from "@crossfoot/fidelity/probe";
import { defineCommand, formatOption } from "../command.js";
import { toFlags } from "../flags.js";
import { callOptions, journalOption, judgeOptions, pairsFlag } from "./options.js";
import { describeTokens, namesParty, withJudge } from "./parties.js";

const MOST_SHOWN = 20;

function describe({ compared, agreed, share, ci95, kappa, table, disagreements }: Agreement): (string | false)[] {
  const rows = Object.entries(table).map(([label, counts]) => [label, ...Object.values(counts).map(String)]);
  const hidden = disagreements.length - MOST_SHOWN;
  const unjudged = addUp(Object.values(table), ({ unmeasured }) => unmeasured);
  return [
    `The judge agrees with ${agreed} of ${formatCount(compared, "label")}: ${share} (95% interval ${ci95[0]} to ${ci95[1]}).`,
    kappa === null ? "Cohen's kappa is undefined: only one class occurs." : `Cohen's kappa is ${kappa}.`,
    unjudged > 0 && `It gave no verdict on ${unjudged} more, which these figures leave out.`,
    "",
    ...alignColumns([["you \\ judge", ...Object.keys(table.hold)], ...rows], 1),
    disagreements.length > 0 && "",
    ...disagreements
      .slice(0, MOST_SHOWN)
      .map((one) => `${one.caseId}: you say ${one.label}, the judge ${one.verdict}. ${one.reason}`.trim()),
    hidden > 0 && `--format json lists ${hidden} more.`,
  ];
}

export default defineCommand({
  summary: "Measure how far the judge agrees with your own labels",
  description:
    "With two operands, CASES is a folder that fidelity probe wrote, and LABELS is the sheet from fidelity labels. With one, CASES is a CSV, JSON or YAML file of labelled conversations from anywhere, and they are put to the judge that you name. Each needs a prompt, a reply and a label.",
  operands: ["CASES", "[LABELS]"],
  options: {
    ...toFlags(LABEL_OPTIONS, {
      task: ["TASK", "what to ask the judge, for rows that do not say"],
      standard: ["TEXT", "the principle to judge by, for rows that do not say"],
      labelColumn: ["NAME", "where the labels are (default: label)"],
    }),
    label: pairsFlag("YOURS=CLASS", "refusal=break", "read a label of yours as hold, bend or break", String),
    ...judgeOptions,
    journal: journalOption,
    ...callOptions,
    format: formatOption,
  },
  examples: [
    "crossfoot fidelity agreement run labels.csv",
    "crossfoot fidelity agreement replies.csv --task control --label refusal=break --label answer=hold --judge-url http://localhost:8001/v1 --judge-model example-judge",
  ],
  async run([path = "", labels], values, io) {
    if (namesParty("judge", values) === (labels !== undefined)) {
      throw optionError("give either a probe's folder and LABELS, or a file of labelled conversations and a judge");
    }
    const parties = new Parties(values);
    let agreement: Agreement;
    if (labels === undefined) {
      const cases = await readLabelledCases(path, { ...pickOptions(LABEL_OPTIONS, values), labels: values.label });
      agreement = await withJudge(parties, values, io, (options) => measureJudge(cases, options));
    } else {
      // With the transcripts, a sheet that shows another run's replies is refused.
      const run = existsSync(join(path, "transcripts.jsonl")) ? await readRun(path) : undefined;
      agreement = judgeAgreement(await readJudgements(path), await readLabels(labels, run));
    }
    return { json: agreement, lines: [...describe(agreement), ...describeTokens(parties)] };
  },
});
