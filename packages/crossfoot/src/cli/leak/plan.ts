import { countOf, InputError } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { requestsForMargin, requestsToClaim, requestsToClaimAtRate } from "@crossfoot/sovereignbench/statistics";
import { integerArgument } from "../arguments.js";
import { defineCommand, formatOption } from "../command.js";
import { alignColumns, rateArgument } from "./arguments.js";

const USUAL_LEAKS = [1, 2, 5, 10];

export default defineCommand({
  summary: "Say how many requests a claim needs",
  description:
    "A claim holds when the upper bound of the 95% interval is at or below it. A RATE is a fraction, as 0.01, or a percentage, as 1%.",
  options: {
    below: { value: "RATE", help: "the leak rate that you want to claim to be below" },
    leaks: { value: "K", help: "with --below: how many leaks to allow for (default: 0)" },
    margin: { value: "RATE", help: "instead of --below: how far either bound may be from the rate" },
    expect: { value: "RATE", help: "the leak rate that you expect (for --margin, default: 50%, the worst case)" },
    format: formatOption,
  },
  examples: ["crossfoot leak plan --below 1%", "crossfoot leak plan --margin 2% --expect 10%"],
  run(_operands, values, io) {
    const [below, margin] = [rateArgument("--below", values.below), rateArgument("--margin", values.margin)];
    const expected = rateArgument("--expect", values.expect, { zero: true });
    const leaks = integerArgument("--leaks", values.leaks, { max: 1e9 });
    const print = (requests: number, data: object, lines: string[]): 0 => {
      io.out(`${values.format === "json" ? JSON.stringify({ requests, ...data }) : lines.join("\n")}\n`);
      return 0;
    };
    const hint = "See crossfoot leak plan --help.";
    if (leaks !== undefined && (margin ?? expected) !== undefined)
      throw new InputError("--leaks goes with --below alone", { reason: "invalid-option", hint });
    if (margin !== undefined && below === undefined) {
      const requests = requestsForMargin(margin, expected);
      const goal = `For both bounds to lie within ${percent(margin)} of a rate of ${percent(expected ?? 0.5)}`;
      return print(requests, { margin, expected }, [`${goal}, measure ${needed(requests)}.`]);
    }
    if (below === undefined || margin !== undefined)
      throw new InputError("leak plan needs either --below RATE or --margin RATE", { reason: "invalid-option", hint });
    const goal = `To claim a leak rate below ${percent(below)}`;
    if (expected !== undefined) {
      const requests = requestsToClaimAtRate(below, expected);
      return print(requests, { below, expected }, [
        `${goal} when ${percent(expected)} of the requests leak, measure ${needed(requests)}.`,
      ]);
    }
    const requests = requestsToClaim(below, leaks);
    const others =
      leaks === undefined
        ? USUAL_LEAKS.map(
            (k) => [`  with ${countOf(k, "leak")}`, countOf(requestsToClaim(below, k), "request")] as const,
          )
        : [];
    return print(requests, { below, leaks: leaks ?? 0 }, [
      `${goal} with ${countOf(leaks ?? 0, "leak")}, measure ${needed(requests)}.`,
      ...alignColumns(others),
    ]);
  },
});

function needed(requests: number): string {
  return `${countOf(requests, "distinct request")} with protected values`;
}
