import { existsSync, readFileSync, statSync } from "node:fs";
import { countOf, InputError } from "@crossfoot/core";
import { writeFileAtomic } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";
import { generateRequests, languages } from "@crossfoot/sovereignbench/generate";
import { integerArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { listArgument } from "./shared.js";

export default defineCommand({
  summary: "Write a synthetic test set",
  description:
    "Names, e-mail addresses, phone numbers, cards, IBANs and IP addresses in short requests. One request in four is benign and holds look-alikes. The same seed gives the same bytes.",
  options: {
    count: { value: "N", help: "how many requests (default: 500)" },
    seed: { value: "N", help: "default: 1" },
    languages: { value: "A,B", multiple: true, help: `some of ${languages.join(", ")} (default: all)` },
    out: { value: "FILE", help: "write here (default: standard output)" },
    force: { help: "replace the file if it exists" },
  },
  examples: ["crossfoot leak generate --count 500 --seed 7 --out requests.jsonl"],
  run(_operands, values, io) {
    const { out } = values;
    const count = integerArgument("--count", values.count, { min: 1, max: 1_000_000 });
    const requests = generateRequests({
      count,
      seed: integerArgument("--seed", values.seed),
      languages: listArgument(values.languages),
    });
    if (out === undefined) {
      for (const request of requests) io.out(`${JSON.stringify(request)}\n`);
      return 0;
    }
    const lines = Array.from(requests, (request) => `${JSON.stringify(request)}\n`);
    const content = Buffer.from(lines.join(""));
    // A test set is frozen once a report has its hash.
    if (!values.force && existsSync(out) && statSync(out).isFile() && !readFileSync(out).equals(content)) {
      throw new InputError(`${out} exists and holds something else`, { hint: "Name another file, or add --force." });
    }
    writeFileAtomic(out, content);
    io.out(`Wrote ${countOf(lines.length, "request")} to ${printable(out)}.\n`);
    return 0;
  },
});
