import { ledgerAudit, type LedgerTotals } from "@crossfoot/aap-verification/audit";
import { countOf, listOf } from "@crossfoot/core";
import { checkFiles } from "../../node/check-files.js";
import { timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { openReport, reportOptions, showProgress } from "../report.js";

export default defineCommand({
  summary: "Check a ledger's records and every link between them",
  description:
    "Reads identities, contracts, verifications and reputations from any files, folders or globs, in any order. Each verification is held against its contract, and each reputation is recomputed as far as the ledger and the standard allow.",
  operands: ["PATH…"],
  options: {
    partial: { help: "the files are a part of a ledger: count links to absent records, do not report them" },
    now: { value: "TIME", help: "the present, which decides what has expired (default: the clock)" },
    ...reportOptions,
  },
  examples: ["crossfoot aap audit ledger.jsonl", "crossfoot aap audit exports/march/ --partial --format json"],
  async run(paths, values, io) {
    const now = timeArgument("--now", values.now) ?? Date.now();
    const report = await openReport(values, io);
    const across = ledgerAudit({ partial: values.partial, now });
    const onProgress = showProgress(io);
    const { kinds = [], ...summary } = await checkFiles(paths, { across, now, onFinding: report.add, onProgress });
    const { errors, problems = [] } = summary;
    if (errors + problems.length === 0 && !kinds.some(({ kind }) => kind.startsWith("aap-"))) {
      problems.push(`nothing to audit: no AAP record is in ${paths.join(", ")}`);
    }
    const ledger = across.totals();
    return report.close({ ...summary, problems }, { notes: notesOn(ledger), data: { ledger } });
  },
});

function notesOn({ identities, contracts, verifications, reputations }: LedgerTotals): string[] {
  const counts = [
    countOf(identities, "identity", "identities"),
    countOf(contracts, "contract"),
    countOf(verifications, "verification"),
    countOf(reputations, "reputation"),
  ];
  return [
    `Audited ${listOf(counts)}.`,
    ...(identities === 0 ? ["With no identity, the agents and their versions were not checked."] : []),
    ...(verifications > 0
      ? ["deviation and calibration_delta are not recomputable: the standard gives no formula."]
      : []),
  ];
}
