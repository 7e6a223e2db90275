import { option, optionError, show } from "@crossfoot/core";
import { describeRate } from "@crossfoot/core/figures";
import { figuresFor } from "@crossfoot/sovereignbench/statistics";
import { defineCommand, formatOption } from "../command.js";
import { parseValue } from "../flags.js";

export default defineCommand({
  summary: "Print the rate and the 95% Wilson interval of K leaks in N requests",
  operands: ["K", "N"],
  options: { format: formatOption },
  examples: ["crossfoot leak interval 15 148"],
  run([leaks = "", requests = ""]) {
    const [k, n] = [parseValue("K", option.integer(0), leaks), parseValue("N", option.integer(1), requests)];
    if (k > n) throw optionError(`K is ${k}, more than the ${n} of N; the count comes first, then the total`);
    const { rate, ci95 } = figuresFor(k, n);
    return { lines: [describeRate(k, n), `"rate": ${rate}, "ci95": ${show(ci95)}`], json: { k, n, rate, ci95 } };
  },
});
