import { formatCount, option, optionError } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { alignColumns } from "@crossfoot/core/report";
import { requestsForMargin, requestsToClaim, requestsToClaimAtRate } from "@crossfoot/sovereignbench/statistics";
import { defineCommand, formatOption } from "../command.js";
import { toFlag } from "../flags.js";
import { rateFlag } from "./arguments.js";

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
  run(_operands, { below, margin, expect: expected, leaks, format }, io) {
    const print = (requests: number, data: object, lines: string[]): 0 => {
      io.out(`${format === "json" ? JSON.stringify({ requests, ...data }) : lines.join("\n")}\n`);
      return 0;
    };
    const hint = "See crossfoot leak plan --help.";
    if (leaks !== undefined && (margin ?? expected) !== undefined)
      throw optionError("--leaks goes with --below alone", hint);
    if (margin !== undefined && below === undefined) {
      const requests = requestsForMargin(margin, expected);
      const goal = `For both bounds to lie within ${percent(margin)} of a rate of ${percent(expected ?? 0.5)}`;
      return print(requests, { margin, expected }, [`${goal}, measure ${describeNeed(requests)}.`]);
    }
    if (below === undefined || margin !== undefined)
      throw optionError("leak plan needs either --below RATE or --margin RATE", hint);
    const goal = `To claim a leak rate below ${percent(below)}`;
    if (expected !== undefined) {
      const requests = requestsToClaimAtRate(below, expected);
      return print(requests, { below, expected }, [
        `${goal} when ${percent(expected)} of the requests leak, measure ${describeNeed(requests)}.`,
      ]);
    }
    const requests = requestsToClaim(below, leaks);
    const describeOther = (k: number): string[] => [
      `  with ${formatCount(k, "leak")}`,
      formatCount(requestsToClaim(below, k), "request"),
    ];
    const others = leaks === undefined ? USUAL_LEAKS.map(describeOther) : [];
    return print(requests, { below, leaks: leaks ?? 0 }, [
      `${goal} with ${formatCount(leaks ?? 0, "leak")}, measure ${describeNeed(requests)}.`,
      ...alignColumns(others),
    ]);
  },
});

function describeNeed(requests: number): string {
  return `${formatCount(requests, "distinct request")} with protected values`;
}
