import { countOf } from "@crossfoot/core";
import { apis, generateRequests, languages } from "@crossfoot/sovereignbench/generate";
import { writeTestSet } from "@crossfoot/sovereignbench/node";
import { integerArgument } from "../arguments.js";
import { defineCommand, forceOption } from "../command.js";
import { toPrintableLines } from "../output.js";
import { listArgument } from "./arguments.js";

export default defineCommand({
  summary: "Write a synthetic test set",
  description:
    "Short requests with names, e-mail addresses, phone numbers, cards, IBANs and IP addresses. One request in four is benign and holds only look-alikes, such as order numbers. The same seed and options always give the same bytes.",
  options: {
    count: { value: "N", help: "how many requests (default: 500)" },
    seed: { value: "N", help: "default: 1" },
    languages: { value: "A,B", multiple: true, help: `some of ${languages.join(", ")} (default: all)` },
    "agent-traffic": {
      help: "write whole request bodies, with values in system prompts, history, tool calls and tool results",
    },
    api: { value: "API", choices: apis, help: "the form of those bodies (default: chat)" },
    secrets: { help: "add API keys, tokens, passwords and private keys" },
    disguised: { help: "write half of the personal values spaced, spelt out or in other digits" },
    out: { value: "FILE", help: "write here (default: standard output)" },
    force: forceOption,
  },
  examples: [
    "crossfoot leak generate --count 500 --seed 7 --out requests.jsonl",
    "crossfoot leak generate --agent-traffic --secrets --disguised --out hard.jsonl",
  ],
  run(_operands, values, io) {
    const { out, force, api, secrets, disguised, "agent-traffic": agentTraffic } = values;
    const requests = generateRequests({
      count: integerArgument("--count", values.count, { min: 1, max: 1_000_000 }),
      seed: integerArgument("--seed", values.seed),
      languages: listArgument(values.languages),
      ...{ agentTraffic, api, secrets, disguised },
    });
    if (out === undefined || out === "-") for (const request of requests) io.out(`${JSON.stringify(request)}\n`);
    else io.out(toPrintableLines([`Wrote ${countOf(writeTestSet(out, requests, { force }), "request")} to ${out}.`]));
    return 0;
  },
});
