import { AUDIT_OPTIONS, type LedgerTotals } from "@crossfoot/aap-verification/audit";
import { methodsNamed } from "@crossfoot/aap-verification/methods";
import { formatCount, formatList, option } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { type AuditedFiles, auditFiles } from "../../node/audit-files.js";
import { defineCommand } from "../command.js";
import { toFlag, toFlags } from "../flags.js";
import { openReport, reportOptions, showProgress } from "../report.js";

export default defineCommand({
  summary: "Check your ledger's records and every link between them",
  description:
    "Reads identities, contracts, verifications and reputations from any files, folders or globs, in any order. Each verification is held against its contract, and each reputation is recomputed. With --checkpoint or --previous, the first PATH is the ledger, and it must still start with the lines that those cover. To judge someone else's track record, use verify.",
  operands: ["PATH…"],
  options: {
    checkpoint: { value: "FILE", multiple: true, help: "a signed checkpoint of the ledger; may be repeated" },
    publicKey: { value: "FILE", help: "the key of the checkpoints' signer" },
    previous: { value: "LEDGER", multiple: true, help: "an older export of the ledger; may be repeated" },
    methods: toFlag(option.listOf(option.name), ["NAME,…", "hold the reputations to these: default, v1, or by name"]),
    ...toFlags(AUDIT_OPTIONS, {
      tokenCost: ["N", "the token cost that the reputations were made with, to recompute their efficiency too"],
      partial: "the files are a part of a ledger: count links to absent records, do not report them",
      now: ["TIME", "the present, which decides what has expired (default: the clock)"],
    }),
    ...reportOptions,
  },
  examples: [
    "crossfoot aap audit ledger.jsonl",
    "crossfoot aap audit ledger.jsonl --checkpoint ledger.checkpoint --public-key frost.pub",
    "crossfoot aap audit ledger.jsonl reputation.json --token-cost 900",
    "crossfoot aap audit exports/march/ --partial --format json",
  ],
  async run(paths, values, io) {
    const { now, partial, tokenCost, checkpoint: checkpoints, publicKey, previous } = values;
    const methods = values.methods && methodsNamed(values.methods);
    const options = { now, partial, tokenCost, methods, checkpoints, publicKey, previous };
    const report = await openReport(values, io);
    const audited = await auditFiles(paths, { ...options, onFinding: report.add, onProgress: showProgress(io) });
    const { summary, ledger, lacking, log } = audited;
    const notes = [...describeTotals(ledger), ...describeCover(audited), SCOPE];
    const data = { ledger, lacking, ...(log && { log: { lines: log.lines, covered: log.covered } }) };
    const unproven = { verdict: "unproven", statement: `Unproven, for lack of ${formatList(lacking)}.` } as const;
    return report.close(summary, { ...(lacking.length > 0 && unproven), notes, data });
  },
});

const SCOPE =
  "An audit shows neither when the calls were made nor that the outcomes are true; crossfoot verify asks that.";

function describeTotals(totals: LedgerTotals): string[] {
  const { identities, contracts, verifications, reputations, recomputedDeltas = 0 } = totals;
  const counts = [
    formatCount(identities, "identity", "identities"),
    formatCount(contracts, "contract"),
    formatCount(verifications, "verification"),
    formatCount(reputations, "reputation"),
  ];
  const recomputed = `Status and deviation were recomputed where a record names our method, and calibration_delta for ${formatInteger(recomputedDeltas)} of ${formatCount(verifications, "verification")}.`;
  return [
    `Audited ${formatList(counts)}.`,
    ...(identities === 0 ? ["With no identity, the agents and their versions were not checked."] : []),
    ...(verifications > 0 ? [recomputed] : []),
  ];
}

function describeCover({ log, verifiedOtherFiles }: AuditedFiles): string[] {
  const lack = verifiedOtherFiles ? "trusted key" : "checkpoint or older export";
  if (!log) return [`With no ${lack}, a ledger that was rewritten as a whole would not show.`];
  const all = formatCount(log.lines, "line");
  return log.covered.map(
    ({ name, lines }) => `The ledger extends ${name}, which covers ${formatInteger(lines)} of its ${all}.`,
  );
}
