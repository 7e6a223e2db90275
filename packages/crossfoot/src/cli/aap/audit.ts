import { readdirSync, statSync } from "node:fs";
import { AUDIT_OPTIONS, ledgerAudit, type LedgerTotals, type Order } from "@crossfoot/aap-verification/audit";
import type { LogCheck } from "@crossfoot/aap-verification/log";
import { methodsNamed } from "@crossfoot/aap-verification/methods";
import { checkLogFiles } from "@crossfoot/aap-verification/node";
import { SOUND_LEDGER, verifier } from "@crossfoot/aap-verification/verify";
import { standard } from "@crossfoot/aap-verification";
import { verifyWith } from "@crossfoot/core/verify";
import { formatCount, formatList, option } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { checkFiles } from "../../node/check-files.js";
import { readSentFiles } from "../../node/sent-files.js";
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
    const { now = Date.now(), partial, tokenCost, checkpoint: checkpoints, publicKey, previous } = values;
    const methods = values.methods && methodsNamed(values.methods);
    const hasLog = checkpoints.length + previous.length > 0 || publicKey !== undefined;
    const log = hasLog ? checkLogFiles(paths[0] ?? "", { checkpoints, publicKey, previous }) : undefined;
    const audit = ledgerAudit({ partial, tokenCost, now, methods, order: log?.order ?? findOrder(paths) });
    const report = await openReport(values, io);
    log?.findings.forEach(report.add);
    const checking = { across: audit, now, onFinding: report.add, onProgress: showProgress(io) };
    const { kinds = [], ...summary } = await checkFiles(paths, checking);
    const { errors, problems = [] } = summary;
    if (errors + problems.length === 0 && !kinds.some(({ kind }) => kind.startsWith("aap-")))
      problems.push(`nothing to audit: no AAP record is in ${paths.join(", ")}`);
    const [ledger, lacking] = [audit.totals(), audit.lacking()];
    // A folder may also hold a checkpoint or a report that refutes its records.
    const isOpen = errors + problems.length === 0 && !(partial && lacking.length > 0);
    const looksFurther = isOpen && holdsOtherFiles(paths, summary.files);
    if (looksFurther) {
      const verifying = { kinds: standard.kinds, verifiers: [verifier], now };
      const { findings, bundles } = await verifyWith(readSentFiles(paths), verifying);
      const excused = ["core/unknown-kind", ...(partial ? ["aap/missing-contract"] : [])];
      findings.filter(({ severity, rule }) => severity === "error" && !excused.includes(rule)).forEach(report.add);
      if (partial && bundles.some((bundle) => bundle.lacking.includes(SOUND_LEDGER))) lacking.push(SOUND_LEDGER);
    }
    const notes = [...describeTotals(ledger), ...describeCover(log, looksFurther), SCOPE];
    const data = { ledger, lacking, ...(log && { log: { lines: log.lines, covered: log.covered } }) };
    const unproven = { verdict: "unproven", statement: `Unproven, for lack of ${formatList(lacking)}.` } as const;
    return report.close({ ...summary, problems }, { ...(lacking.length > 0 && unproven), notes, data });
  },
});

const SCOPE =
  "An audit shows neither when the calls were made nor that the outcomes are true; crossfoot verify asks that.";

function holdsOtherFiles(paths: readonly string[], audited: number): boolean {
  const folders = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  const inside = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  return (
    folders.length > 0 && inside.filter((entry) => entry.isFile()).length + paths.length - folders.length > audited
  );
}

/** Only one file of JSON Lines is known to be in the order of its appending. */
function findOrder([first = "", ...others]: readonly string[]): Order | undefined {
  return others.length === 0 && /^[^*?{[]*\.(jsonl|ndjson)$/i.test(first) ? {} : undefined;
}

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

function describeCover(log: LogCheck | undefined, lookedFurther: boolean): string[] {
  const lack = lookedFurther ? "trusted key" : "checkpoint or older export";
  if (!log) return [`With no ${lack}, a ledger that was rewritten as a whole would not show.`];
  const all = formatCount(log.lines, "line");
  return log.covered.map(
    ({ name, lines }) => `The ledger extends ${name}, which covers ${formatInteger(lines)} of its ${all}.`,
  );
}
