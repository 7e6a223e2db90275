import { ledgerAudit, type LedgerTotals } from "@crossfoot/aap-verification/audit";
import type { LogCheck } from "@crossfoot/aap-verification/log";
import { methodsNamed } from "@crossfoot/aap-verification/methods";
import { countOf, listOf } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { checkFiles } from "../../node/check-files.js";
import { numberArgument, timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { openReport, reportOptions, showProgress } from "../report.js";
import { itemsOf, orderOf } from "./shared.js";

export default defineCommand({
  summary: "Check a ledger's records and every link between them",
  description:
    "Reads identities, contracts, verifications and reputations from any files, folders or globs, in any order. Each verification is held against its contract, and each reputation is recomputed as far as possible. With --checkpoint or --previous, the first PATH is the ledger, and it must still start with the lines that those cover.",
  operands: ["PATH…"],
  options: {
    checkpoint: { value: "FILE", multiple: true, help: "a signed checkpoint of the ledger; may be repeated" },
    "public-key": { value: "FILE", help: "the key of the checkpoints' signer" },
    previous: { value: "LEDGER", multiple: true, help: "an older export of the ledger; may be repeated" },
    methods: {
      value: "NAME,…",
      multiple: true,
      help: "recompute every score of a reputation by these: default, v1, or methods by name",
    },
    "token-cost": { value: "N", help: "with --methods: the token cost that the reputations were made with" },
    partial: { help: "the files are a part of a ledger: count links to absent records, do not report them" },
    now: { value: "TIME", help: "the present, which decides what has expired (default: the clock)" },
    ...reportOptions,
  },
  examples: [
    "crossfoot aap audit ledger.jsonl",
    "crossfoot aap audit ledger.jsonl --checkpoint ledger.checkpoint --public-key frost.pub",
    "crossfoot aap audit ledger.jsonl reputation.json --methods default --token-cost 900",
    "crossfoot aap audit exports/march/ --partial --format json",
  ],
  async run(paths, values, io) {
    const now = timeArgument("--now", values.now) ?? Date.now();
    const { checkpoint: checkpoints, "public-key": publicKey, previous } = values;
    const methods = values.methods.length > 0 ? methodsNamed(itemsOf(values.methods)) : undefined;
    const tokenCost = numberArgument("--token-cost", values["token-cost"]);
    const hasLog = checkpoints.length + previous.length > 0 || publicKey !== undefined;
    // Loaded only when it is needed, since it brings the cryptography with it.
    const logs = hasLog ? await import("@crossfoot/aap-verification/node") : undefined;
    const log = logs?.checkLogFiles(paths[0] ?? "", { checkpoints, publicKey, previous });
    const across = ledgerAudit({
      partial: values.partial,
      now,
      methods,
      tokenCost,
      order: log?.order ?? orderOf(paths),
    });
    const report = await openReport(values, io);
    log?.findings.forEach(report.add);
    const onProgress = showProgress(io);
    const { kinds = [], ...summary } = await checkFiles(paths, { across, now, onFinding: report.add, onProgress });
    const { errors, problems = [] } = summary;
    if (errors + problems.length === 0 && !kinds.some(({ kind }) => kind.startsWith("aap-"))) {
      problems.push(`nothing to audit: no AAP record is in ${paths.join(", ")}`);
    }
    const ledger = across.totals();
    return report.close(
      { ...summary, problems },
      {
        notes: [...notesOn(ledger), ...coverNotes(log)],
        data: { ledger, ...(log && { log: { lines: log.lines, covered: log.covered } }) },
      },
    );
  },
});

function notesOn({ identities, contracts, verifications, reputations, recomputedDeltas = 0 }: LedgerTotals): string[] {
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
      ? [
          `Status and deviation were recomputed where a record names our method, and calibration_delta for ${grouped(recomputedDeltas)} of ${countOf(verifications, "verification")}.`,
        ]
      : []),
  ];
}

function coverNotes(log: LogCheck | undefined): string[] {
  if (!log) return ["With no checkpoint or older export, a ledger that was rewritten as a whole would not show."];
  return log.covered.map(
    ({ name, lines }) =>
      `The ledger extends ${name}, which covers ${grouped(lines)} of its ${countOf(log.lines, "line")}.`,
  );
}
