import { formatCount, type JsonObject, option, optionError } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { alignColumns } from "@crossfoot/core/report";
import { requestsForMargin, requestsToClaim, requestsToClaimAtRate } from "@crossfoot/sovereignbench/statistics";
import { defineCommand, formatOption, type Output } from "../command.js";
import { toFlag } from "../flags.js";
import { rateFlag } from "./options.js";

const USUAL_LEAKS = [1, 2, 5, 10];

export default defineCommand({
  summary: "Say how many requests a claim needs",
  description:
    "A claim holds when the upper bound of the 95% interval is at or below it. A RATE is a fraction, as 0.01, or a percentage, as 1%.",
  options: {
    below: rateFlag("the leak rate that you want to claim to be below"),
    leaks: toFlag(option.integer(0, 1e9), ["K", "with --below: how many leaks to allow for (default: 0)"]),
    margin: rateFlag("instead of --below: how far either bound may be from the rate"),
    expect: rateFlag("the leak rate that you expect (for --margin, default: 50%, the worst case)", { zero: true }),
    format: formatOption,
  },
  examples: ["crossfoot leak plan --below 1%", "crossfoot leak plan --margin 2% --expect 10%"],
  run(_operands, { below, margin, expect: expected, leaks }) {
    if (leaks !== undefined && (margin ?? expected) !== undefined) throw optionError("--leaks goes with --below alone");
    if (margin !== undefined && below === undefined) {
      const goal = `For both bounds to lie within ${percent(margin)} of a rate of ${percent(expected ?? 0.5)}`;
      return describePlan(goal, { requests: requestsForMargin(margin, expected), margin, expected });
    }
    if (below === undefined || margin !== undefined)
      throw optionError("leak plan needs either --below RATE or --margin RATE");
    const claim = `To claim a leak rate below ${percent(below)}`;
    if (expected !== undefined) {
      const goal = `${claim} when ${percent(expected)} of the requests leak`;
      return describePlan(goal, { requests: requestsToClaimAtRate(below, expected), below, expected });
    }
    const others = (leaks === undefined ? USUAL_LEAKS : []).map((k) => [
      `  with ${formatCount(k, "leak")}`,
      formatCount(requestsToClaim(below, k), "request"),
    ]);
    const plan = { requests: requestsToClaim(below, leaks), below, leaks: leaks ?? 0 };
    return describePlan(`${claim} with ${formatCount(plan.leaks, "leak")}`, plan, alignColumns(others));
  },
});

function describePlan(goal: string, json: { requests: number } & JsonObject, more: string[] = []): Output {
  return {
    lines: [`${goal}, measure ${formatCount(json.requests, "distinct request")} with protected values.`, ...more],
    json,
  };
}
