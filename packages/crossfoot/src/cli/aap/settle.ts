import { resolve } from "node:path";
import { settleFiles } from "@crossfoot/aap-verification/node";
import { SETTLE_OPTIONS, type Settlement } from "@crossfoot/aap-verification/settle";
import { amendError, formatCount, InputError, optionError } from "@crossfoot/core";
import { refuseToOverwrite, refuseToReplace } from "@crossfoot/core/node";
import { defineCommand, type ExitStatus, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { deliver } from "../output.js";
import { formatRecords, sayWarnings, waitFlag } from "./writing.js";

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
    const message = "--out would replace the ledger; --ledger alone appends to it";
    if (out && ledger && resolve(out) === resolve(ledger)) throw new InputError(message, { reason: "would-overwrite" });
    // Before the ledger grows.
    refuseToReplace([out], { force });

    let [repeats, untimed] = [0, 0];
    function onSettled({ verification, repeated }: Settlement): void {
      if (repeated) repeats++;
      else if (verification.execution_time_ms === undefined) untimed++;
    }
    const settled = await settleFiles(contracts, outcome, { ledger, auditor, now, timeoutMs, onSettled });
    sayWarnings(settled, io);
    try {
      deliver(formatRecords(settled, format), out, io, { force });
      io.flush();
    } catch (error) {
      if (!settled.added) throw error;
      const hint = "Settle again to get the verifications; nothing is added twice.";
      throw amendError(error, { done: [`added ${formatCount(settled.added, "record")} to ${ledger ?? ""}`], hint });
    }
    const { historyGaps: gaps } = settled;
    if (repeats > 0)
      io.say(`${formatCount(repeats, "contract was", "contracts were")} already settled, and not counted again.`);
    if (gaps > 0)
      io.say(`calibration_delta leaves out ${formatCount(gaps, "earlier verification")} whose contract is absent.`);
    if (untimed > 0) io.say(`${formatCount(untimed, "outcome has", "outcomes have")} ${UNTIMED}`);
    return 0;
  },
});

const UNTIMED = "no delivered_at or execution_time_ms, so the time and the window went unchecked.";
