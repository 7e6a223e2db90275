import { trustFiles } from "@crossfoot/admission-conformance/node";
import { type Audit, auditReceipts, describeBudget } from "@crossfoot/admission-conformance/verify";
import { formatCount, formatList, summaryLines, toVerdict } from "@crossfoot/core";
import { VERDICT_WORDS } from "@crossfoot/core/verify";
import { readSentFiles } from "../../node/sent-files.js";
import { defineCommand } from "../command.js";
import { openReport, verifyReportOptions } from "../report.js";

const MOST_BUDGETS_SHOWN = 20;
const MOST_FILES_SHOWN = 5;

export default defineCommand({
  summary: "Verify a folder of receipts: signatures, chains and budgets",
  description:
    'Finds a forged, changed or missing receipt, an execution with no admission or beyond its admission, a request that ran twice, and totals over budget. Only "verified" exits with 0, and that needs --trust-bundle. Nothing is fetched.',
  operands: ["FOLDER…"],
  options: {
    trustBundle: { value: "FILE", help: "the verifier's trust bundle, got from its owner" },
    ...verifyReportOptions,
  },
  examples: ["crossfoot vate audit receipts/ --trust-bundle trust.json"],
  async run(paths, values, io) {
    const trusted = values.trustBundle === undefined ? [] : await trustFiles(values.trustBundle);
    const audit = await auditReceipts(readSentFiles(paths), { trusted });
    const report = await openReport(values, io);
    audit.findings.forEach(report.add);
    const { verdict, summary: result, files, records, counts, denials, waiting, lacking, unchecked, caveats } = audit;
    const { executed, notAdmitted: not_admitted, calledOff: called_off, open } = counts;
    const admissions = { executed, not_admitted, called_off, open };
    const budgets = audit.budgets.map(({ maxUses: max_uses, maxTotal: max_total, ...rest }) => ({
      ...rest,
      max_uses,
      max_total,
    }));
    const data = { verdict, result, admissions, budgets, denials, waiting, lacking, unchecked, caveats };
    return report.close(
      { files, records },
      { verdict: toVerdict(verdict), statement: `${VERDICT_WORDS[verdict]}.`, notes: describeAudit(audit), data },
    );
  },
});

function describeAudit({ summary, budgets, unchecked, caveats }: Audit): string[] {
  // Without a summary the receipts are refuted, and so are their totals.
  const lines = summary ? budgets.map(describeBudget).map(({ name, usage }) => `Budget ${name}: ${usage}.`) : [];
  const names = abridge(unchecked, MOST_FILES_SHOWN, (more) => formatCount(more, "more file"));
  return [
    ...(summary ? summaryLines(summary) : []),
    ...abridge(lines, MOST_BUDGETS_SHOWN, (more) => `--format json lists ${formatCount(more, "more budget")}.`),
    ...(names.length > 0 ? [`Not audited, since no receipt cites them: ${formatList(names)}.`] : []),
    ...caveats,
  ];
}

function abridge(items: readonly string[], most: number, describeRest: (count: number) => string): string[] {
  return [...items.slice(0, most), ...(items.length > most ? [describeRest(items.length - most)] : [])];
}
