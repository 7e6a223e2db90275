import { readStatus } from "@crossfoot/admission-conformance/node";
import { defineCommand, formatOption } from "../command.js";
import { describeCall, describeSpending, storeOptions } from "./store-options.js";

const STATES = { running: "running, or killed", paused: "waiting for input", unknown: "outcome unknown" };

export default defineCommand({
  summary: "Show spending, denials, and what waits for a person",
  description:
    "Spending includes what open calls have reserved. Denials are counted from the store's own receipts, so those of a guard with a receipts option are not among them.",
  options: { ...storeOptions, format: formatOption },
  examples: ["crossfoot vate status --dir state"],
  async run(_, { dir, store }) {
    const status = await readStatus({ dir, store });
    const { budgets, denials, open, holds } = status;
    const section = (title: string, lines: string[], next = ""): string[] =>
      lines.length === 0 ? [`${title}: none.`] : [`${title}${next}:`, ...lines.map((line) => `  ${line}`)];
    const lines = [
      ...section("Budgets", budgets.map(describeSpending)),
      ...section(
        "Denials",
        denials.map(
          ({ count, rule, reason, action, lastSummary }) =>
            `${count} × ${rule ?? reason} on ${action}; the last: ${lastSummary}`,
        ),
      ),
      ...section(
        "Open calls",
        open.map(
          (call) =>
            `${call.id}  ${describeCall(call, `on ${call.resource}`)}, at ${call.admittedAt}: ${STATES[call.state]}`,
        ),
        " (end one with vate settle ID)",
      ),
      ...section(
        "Waiting for approval",
        holds.map((hold) => `${hold.id}  ${describeCall(hold, hold.arguments)}, by ${hold.actor}`),
        " (answer with vate approve)",
      ),
    ];
    return { lines, json: status };
  },
});
