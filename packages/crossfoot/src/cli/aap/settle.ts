import { resolve } from "node:path";
import { type SettledFiles, settleFiles } from "@crossfoot/aap-verification/node";
import { countOf, InputError } from "@crossfoot/core";
import { refuseToOverwrite, writeFileAtomic } from "@crossfoot/core/node";
import { numberArgument, timeArgument } from "../arguments.js";
import { defineCommand, type ExitStatus } from "../command.js";

export default defineCommand({
  summary: "Write the verification of a contract, or of a batch",
  description:
    'CONTRACT holds one contract or many. A contract has a confidence but no prediction, so each outcome gives predicted_value, actual_value and realized_risk; contract_id if there are several; tolerance for a number; and delivered_at or execution_time_ms, without which the bounds cannot be told. As in {"predicted_value": true, "actual_value": false, "realized_risk": "low", "execution_time_ms": 1800}. One verification is printed as JSON, several as JSON Lines.',
  operands: ["CONTRACT"],
  options: {
    outcome: { value: "FILE", required: true, help: "one outcome, or one for each contract to settle" },
    ledger: { value: "FILE", help: "JSON Lines to take the history from, and to append the records to" },
    auditor: { value: "NAME", help: "who settles" },
    now: { value: "TIME", help: "the time of verifying (default: the clock)" },
    timeout: { value: "SECONDS", help: "how long another writer may hold the ledger (default: 60)" },
    format: {
      value: "FORMAT",
      choices: ["json", "jsonl"],
      help: "json for one value, an array for a batch; or JSON Lines",
    },
    out: { value: "FILE", help: "write the verifications here instead of printing them" },
  },
  examples: [
    "crossfoot aap settle contract.json --outcome outcome.json",
    "crossfoot aap settle contracts.jsonl --outcome outcomes.jsonl --ledger ledger.jsonl",
  ],
  async run([contracts = ""], { outcome, ledger, auditor, out, format, ...values }, io): Promise<ExitStatus> {
    if (out !== undefined) refuseToOverwrite(out, [contracts, outcome, ledger]);
    if (out !== undefined && ledger !== undefined && resolve(out) === resolve(ledger)) {
      throw new InputError("--out would replace the ledger; --ledger alone appends to it");
    }
    const now = timeArgument("--now", values.now);
    const timeoutMs = (numberArgument("--timeout", values.timeout) ?? 60) * 1000;
    const settled = await settleFiles(contracts, outcome, { ledger, auditor, now, timeoutMs });
    const records = [...new Set(settled.settlements.map(({ verification }) => verification))];
    const asLines = format === "jsonl" || (format === undefined && records.length > 1);
    const text = asLines
      ? records.map((record) => `${JSON.stringify(record)}\n`).join("")
      : `${JSON.stringify(records.length > 1 ? records : records[0], undefined, 2)}\n`;
    if (out === undefined) io.out(text);
    else writeFileAtomic(out, text);
    notesOn(settled).forEach(io.say);
    return 0;
  },
});

function notesOn({ settlements, historyGaps, tornLineIn }: SettledFiles): string[] {
  const fresh = settlements.filter(({ repeated }) => !repeated);
  const repeats = settlements.length - fresh.length;
  const untimed = fresh.filter(({ verification }) => verification.execution_time_ms === undefined).length;
  return [
    tornLineIn !== undefined && `The ledger's last line was half written, and has been moved to ${tornLineIn}.`,
    repeats > 0 && `${countOf(repeats, "contract was", "contracts were")} already settled, and not counted again.`,
    historyGaps > 0 &&
      `calibration_delta leaves out ${countOf(historyGaps, "earlier verification")} whose contract is absent.`,
    untimed > 0 &&
      `${countOf(untimed, "outcome has", "outcomes have")} no delivered_at or execution_time_ms, so the time and the window went unchecked.`,
  ].filter((note) => note !== false);
}
