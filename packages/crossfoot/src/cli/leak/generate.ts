import { formatCount, option, pickOptions } from "@crossfoot/core";
import { GENERATE_OPTIONS, generateRequests, languages } from "@crossfoot/sovereignbench/generate";
import { writeTestSet } from "@crossfoot/sovereignbench/node";
import { defineCommand, forceOption } from "../command.js";
import { toFlag, toFlags } from "../flags.js";
import { outOption } from "../options.js";

export default defineCommand({
  summary: "Write a synthetic test set",
  description:
    "Short requests with names, e-mail addresses, phone numbers, cards, IBANs and IP addresses. One request in four is benign and holds only look-alikes, such as order numbers. The same seed and options always give the same bytes.",
  options: {
    count: toFlag(option.integer(1, 1_000_000), ["N", "how many requests (default: 500)"]),
    seed: toFlag(option.integer(0), ["N", "default: 1"]),
    ...toFlags(GENERATE_OPTIONS, {
      languages: ["A,B", `some of ${languages.join(", ")} (default: all)`],
      agentTraffic: "write whole request bodies, with values in system prompts, history, tool calls and tool results",
      api: ["API", "the form of those bodies (default: chat)"],
      secrets: "add API keys, tokens, passwords and private keys",
      disguised: "write half of the personal values spaced, spelt out or in other digits",
    }),
    out: outOption,
    force: forceOption,
  },
  examples: [
    "crossfoot leak generate --count 500 --seed 7 --out requests.jsonl",
    "crossfoot leak generate --agent-traffic --secrets --disguised --out hard.jsonl",
  ],
  run(_operands, values, io) {
    const { out, force } = values;
    const requests = generateRequests(pickOptions(GENERATE_OPTIONS, values));
    if (out !== undefined)
      return { lines: [`Wrote ${formatCount(writeTestSet(out, requests, { force }), "request")} to ${out}.`] };
    for (const request of requests) io.out(`${JSON.stringify(request)}\n`);
    return 0;
  },
});
