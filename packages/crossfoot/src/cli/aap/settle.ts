import { resolve } from "node:path";
import { type SettledFiles, settleFiles } from "@crossfoot/aap-verification/node";
import { SETTLE_OPTIONS } from "@crossfoot/aap-verification/settle";
import { amended, countOf, InputError, optionError } from "@crossfoot/core";
import { refuseToOverwrite, refuseToReplace } from "@crossfoot/core/node";
import { defineCommand, type ExitStatus, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { deliver } from "../output.js";
import { sayIfTorn, waitFlag, Warnings } from "./shared.js";

export default defineCommand({
  summary: "Write the verification of a contract, or of a batch",
  description:
    'Judges each outcome against its contract, which is in the ledger or in the file CONTRACT. An outcome is like {"contract_id": "ctr_…", "actual_value": false, "realized_risk": "low", "execution_time_ms": 1800}. The prediction comes from the contract; only if that has none does the outcome give predicted_value, and a tolerance for a number. Without execution_time_ms or delivered_at, the time goes unchecked. One verification is printed as JSON, several as JSON Lines.',
  operands: ["[CONTRACT]"],
  options: {
    outcome: { value: "FILE", required: true, help: "one outcome, or one for each contract to settle" },
    ledger: { value: "FILE", help: "JSON Lines to take the history from, and to append the records to" },
    ...toFlags(SETTLE_OPTIONS, {
      auditor: ["NAME", "who settles"],
      now: ["TIME", "the time of verifying (default: the clock)"],
    }),
    timeoutMs: waitFlag,
    format: { value: "FORMAT", choices: ["json", "jsonl"], help: "one value, which is an array for a batch; or lines" },
    out: { value: "FILE", help: "write the verifications here instead of printing them" },
    force: forceOption,
  },
  examples: [
    "crossfoot aap settle --ledger ledger.jsonl --outcome outcome.json",
    "crossfoot aap settle contract.json --outcome outcome.json",
    "crossfoot aap settle contracts.jsonl --outcome outcomes.jsonl --ledger ledger.jsonl",
  ],
  async run([file], { outcome, out, format, force, ledger, auditor, now, timeoutMs }, io): Promise<ExitStatus> {
    const contracts = file ?? ledger;
    if (contracts === undefined) throw optionError("aap settle needs CONTRACT, or --ledger");
    if (out !== undefined) refuseToOverwrite(out, [contracts, outcome, ledger]);
    if (out !== undefined && ledger !== undefined && resolve(out) === resolve(ledger))
      throw new InputError("--out would replace the ledger; --ledger alone appends to it", {
        reason: "would-overwrite",
      });
    // Before the ledger grows.
    refuseToReplace([out], { force });
    const settled = await settleFiles(contracts, outcome, { ledger, auditor, now, timeoutMs });
    const records = [...new Set(settled.settlements.map(({ verification }) => verification))];
    const asLines = format === "jsonl" || (format === undefined && records.length > 1);
    const text = asLines
      ? records.map((record) => `${JSON.stringify(record)}\n`).join("")
      : `${JSON.stringify(records.length > 1 ? records : records[0], undefined, 2)}\n`;
    sayIfTorn(settled, io);
    try {
      deliver(text, out, io, { force });
      io.flush();
    } catch (error) {
      if (!settled.added) throw error;
      const hint = "Settle again to get the verifications; nothing is added twice.";
      throw amended(error, { done: [`added ${countOf(settled.added, "record")} to ${ledger ?? ""}`], hint });
    }
    const warnings = new Warnings();
    settled.settlements.forEach(warnings.add);
    warnings.say(io);
    listNotes(settled).forEach(io.say);
    return 0;
  },
});

function listNotes({ settlements, historyGaps }: SettledFiles): string[] {
  const fresh = settlements.filter(({ repeated }) => !repeated);
  const repeats = settlements.length - fresh.length;
  const untimed = fresh.filter(({ verification }) => verification.execution_time_ms === undefined).length;
  return [
    repeats > 0 && `${countOf(repeats, "contract was", "contracts were")} already settled, and not counted again.`,
    historyGaps > 0 &&
      `calibration_delta leaves out ${countOf(historyGaps, "earlier verification")} whose contract is absent.`,
    untimed > 0 &&
      `${countOf(untimed, "outcome has", "outcomes have")} no delivered_at or execution_time_ms, so the time and the window went unchecked.`,
  ].filter((note) => note !== false);
}
