import { settleCall } from "@crossfoot/admission-conformance/node";
import { optionError } from "@crossfoot/core";
import { defineCommand } from "../command.js";
import { storeOptions } from "./store-options.js";

export default defineCommand({
  summary: "Say what became of a call whose outcome is unknown",
  description:
    "ID is a call's id from vate status, or its transaction id. Look in the system that pays first, and be sure that the call is no longer running. What was not paid goes back to the budgets, and a signed receipt names who said so.",
  operands: ["ID"],
  options: {
    ...storeOptions,
    paid: { value: "AMOUNT", required: true, help: "all, none, or the amount that was really paid" },
    by: { value: "NAME", required: true, help: "who looked" },
    note: { value: "TEXT", help: "what they found" },
    key: { value: "PATH", help: "the guard's private key, or a folder of keys (default: DIR/keys)" },
    trustBundle: { value: "FILE", help: "the bundle that trusts that key (default: DIR/trust.json)" },
    receipts: {
      value: "DIR",
      help: "the folder of the guard's folderReceipts; without it, the guard writes it there later",
    },
  },
  examples: [
    'crossfoot vate settle admrec-0b1f6c1e --dir state --paid none --by "Finance" --note "no such refund at the bank"',
  ],
  async run([id = ""], { dir, store, paid: amount, by, note, key, trustBundle, receipts }) {
    if (by.trim() === "") throw optionError("--by cannot be empty");
    const paid = amount === "all" || (amount !== "none" && amount);
    const { receipt_id, result } = await settleCall(id, { dir, store, paid, by, note, key, trustBundle, receipts });
    const said =
      result.outcome === "success"
        ? `Settled as paid${paid === true ? " in full" : `: ${amount}`}.`
        : "Released: nothing was paid.";
    return { lines: [`${said} The signed record is ${receipt_id}.`] };
  },
});
