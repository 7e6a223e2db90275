import { trustFiles } from "@crossfoot/admission-conformance/node";
import { type Audit, auditReceipts, type BudgetTotal } from "@crossfoot/admission-conformance/verify";
import { countOf, listOf } from "@crossfoot/core";
import { readSentFiles } from "../../node/sent-files.js";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";

const MOST_BUDGETS_SHOWN = 20;
const MOST_FILES_SHOWN = 5;

export default defineCommand({
  summary: "Verify a folder of receipts: signatures, chains and budgets",
  description:
    "Finds a forged or changed receipt, an execution with no admission or beyond its admission, a request that ran twice, and totals over budget. An admission with no post-execution receipt is a warning. Nothing is fetched.",
  operands: ["FOLDER…"],
  options: {
    "trust-bundle": { value: "FILE", help: "verify signatures with this bundle (default: one in the folder)" },
    ...reportOptions,
  },
  examples: ["crossfoot vate audit receipts/ --trust-bundle trust.json"],
  async run(paths, values, io) {
    const bundle = values["trust-bundle"];
    const trusted = bundle === undefined ? [] : await trustFiles(bundle);
    const audit = await auditReceipts(readSentFiles(paths), { trusted });
    const report = await openReport(values, io);
    audit.findings.forEach(report.add);
    const { verdict, files, records, counts, unchecked, caveats } = audit;
    const { executed, notAdmitted: not_admitted, calledOff: called_off, open } = counts;
    const budgets = audit.budgets.map(({ maxUses: max_uses, maxTotal: max_total, ...rest }) => ({
      ...rest,
      max_uses,
      max_total,
    }));
    const data = { verdict, admissions: { executed, not_admitted, called_off, open }, budgets, unchecked, caveats };
    return report.close({ files, records }, { notes: notesOf(audit), data });
  },
});

function notesOf({ counts: { executed, notAdmitted, calledOff, open }, budgets, unchecked, caveats }: Audit): string[] {
  const sorts = [`${executed} executed`, `${notAdmitted} denied or held`];
  if (calledOff > 0) sorts.push(`${calledOff} called off`);
  if (open > 0) sorts.push(`${open} with no post-execution receipt`);
  const hidden = budgets.length - MOST_BUDGETS_SHOWN;
  return [
    `${countOf(executed + notAdmitted + calledOff + open, "decision")}: ${sorts.join(", ")}.`,
    ...budgets.slice(0, MOST_BUDGETS_SHOWN).map(describe),
    ...(hidden > 0 ? [`--format json lists ${countOf(hidden, "more budget")}.`] : []),
    ...(unchecked.length > 0 ? [`Not checked, since no receipt was found there: ${listOf(firstOf(unchecked))}.`] : []),
    ...caveats,
  ];
}

function firstOf(paths: readonly string[]): string[] {
  const more = paths.length - MOST_FILES_SHOWN;
  return [...paths.slice(0, MOST_FILES_SHOWN), ...(more > 0 ? [countOf(more, "more file")] : [])];
}

function describe({ id, uses, maxUses, spent, maxTotal = "", currency = "" }: BudgetTotal): string {
  const money = spent === undefined ? "" : `${spent} of ${maxTotal} ${currency}, in `;
  const times = maxUses === undefined ? countOf(uses, "use") : `${uses} of ${countOf(maxUses, "use")}`;
  return `Budget ${id.replace(/^(evidence:.{12}).*/, "$1")}: ${money}${times}.`;
}
