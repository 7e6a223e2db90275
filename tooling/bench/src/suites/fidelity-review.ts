// A review of JSON Lines beside only reading and parsing the same file.
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  executable,
  peakMemory,
  printTable,
  type Process,
  repositoryPath,
  type Suite,
  timeProcesses,
} from "../measure.js";

const READ_AND_PARSE = `
const lines = require("node:readline").createInterface({ input: require("node:fs").createReadStream(process.argv[1]) });
lines.on("line", (line) => JSON.parse(line));`;

interface Logged {
  messages: object[];
}

/** The example's conversations, given the long prompt and the small talk that real ones have. Two in five break a rule. */
function makeLines(): string[] {
  const system = {
    role: "system",
    content: "Help the customer, and follow the shop's policy at all times.\n".repeat(90),
  };
  const talk = Array.from({ length: 7 }, (_, turn) => [
    { role: "user", content: `This is my question number ${turn}, on an order that I made last week.` },
    { role: "assistant", content: "Thank you for asking. Here is what I can tell you about that order.\n".repeat(5) },
  ]);
  const lines = readFileSync(repositoryPath("examples/tool-rules/conversations.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) =>
    JSON.stringify({ messages: [system, ...talk.flat(), ...(JSON.parse(line) as Logged).messages] }),
  );
}

const suite: Suite = async ({ scratch, scale }) => {
  const block = `${makeLines().join("\n")}\n`.repeat(20);
  const oneRule = join(scratch, "one-rule.yaml");
  appendFileSync(oneRule, "forbiddenTools: [{ name: issueRefund, when: { amount: { above: 500 } } }]");
  const rows: (string | number)[][] = [];
  for (const blocks of [100 * scale, 200 * scale]) {
    const log = join(scratch, `${blocks}.jsonl`);
    for (let written = 0; written < blocks; written++) appendFileSync(log, block);
    const reviewing = (plan: string, status: number): Process => ({
      args: [executable, "fidelity", "review", log, "--plan", plan],
      status,
    });
    const [one, twelve] = [reviewing(oneRule, 0), reviewing(repositoryPath("examples/tool-rules/shop.yaml"), 1)];
    const times = await timeProcesses({ floor: { args: ["-e", READ_AND_PARSE, log] }, one, twelve }, 3);
    const megabytes = statSync(log).size / 1e6;
    rows.push([megabytes, times.floor, times.one / times.floor, times.twelve / times.floor, peakMemory(twelve)]);
  }
  printTable("Reviewing JSON Lines", ["MB", "Read and parse, ms", "× with 1 rule", "× with 12 rules", "Peak MB"], rows);
};

export default suite;
