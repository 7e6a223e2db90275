import { createInterface } from "node:readline";
import { fixtureMode } from "@crossfoot/admission-conformance/harness";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Answer vate test with Crossfoot's own verifier",
  description:
    "Reads the harness's lines on standard input. It accepts the corpus's placeholder signatures, so it is for the corpus alone: vate admit judges real requests.",
  options: {},
  examples: ['crossfoot vate test --corpus-root conformance/al2-vate-v0.3 --command "crossfoot vate fixture-mode"'],
  async run(_operands, _values, io) {
    const answer = fixtureMode();
    for await (const line of createInterface({ input: process.stdin })) {
      if (line.trim() === "") continue;
      io.out(`${await answer(line)}\n`);
      io.flush();
    }
    return 0 as const;
  },
});
