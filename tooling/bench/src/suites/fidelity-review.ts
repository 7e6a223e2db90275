// A review of JSON Lines beside only reading and parsing the same file.
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { executable, peakMemory, printTable, type Process, repositoryPath, type Suite } from "../measure.js";

const READ_AND_PARSE = `
const lines = require("node:readline").createInterface({ input: require("node:fs").createReadStream(process.argv[1]) });
lines.on("line", (line) => JSON.parse(line));`;

const REPORT_CPU_TIME = `data:text/javascript,import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, String(process.cpuUsage().user + process.cpuUsage().system)));`;

interface Logged {
  messages: object[];
}

/** Gives a conversation the long prompt and the small talk that real ones have. */
function lengthen(line: string): string {
  const system = {
    role: "system",
    content: "Help the customer, and follow the shop's policy at all times.\n".repeat(90),
  };
  const talk = Array.from({ length: 7 }, (_, turn) => [
    { role: "user", content: `This is my question number ${turn}, on an order that I made last week.` },
    { role: "assistant", content: "Thank you for asking. Here is what I can tell you about that order.\n".repeat(5) },
  ]);
  return JSON.stringify({ messages: [system, ...talk.flat(), ...(JSON.parse(line) as Logged).messages] });
}

/** The best of three, with all threads together. On a shared host it is far steadier than the clock. */
function measureCpuTime({ args, status = 0 }: Process): number {
  const times = [1, 2, 3].map(() => {
    const result = spawnSync(process.execPath, ["--import", REPORT_CPU_TIME, ...args], {
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    });
    if (result.status !== status) throw new Error(`node ${args.join(" ")} failed: ${result.stderr.toString()}`);
    return Number(String(result.output[3])) / 1000;
  });
  return Math.min(...times);
}

const suite: Suite = ({ scratch, scale }) => {
  const oneRule = join(scratch, "one-rule.yaml");
  appendFileSync(oneRule, "forbiddenTools: [{ name: issueRefund, when: { amount: { above: 500 } } }]");
  const short = readFileSync(repositoryPath("examples/tool-rules/conversations.jsonl"), "utf8").trim().split("\n");
  const logs = [
    ["10 KB", short.map(lengthen), 200],
    ["1 KB", short, 500],
  ] as const;
  const rows = logs.map(([size, lines, blocks]) => {
    const log = join(scratch, `${size}.jsonl`);
    const block = `${lines.join("\n")}\n`.repeat(20);
    for (let written = 0; written < blocks * scale; written++) appendFileSync(log, block);
    const reviewing = (plan: string, status: number): Process => ({
      args: [executable, "fidelity", "review", log, "--plan", plan],
      status,
    });
    const [one, twelve] = [reviewing(oneRule, 0), reviewing(repositoryPath("examples/tool-rules/shop.yaml"), 1)];
    const floor = measureCpuTime({ args: ["-e", READ_AND_PARSE, log] });
    const ratios = [one, twelve].map((contender) => measureCpuTime(contender) / floor);
    return [size, statSync(log).size / 1e6, floor, ...ratios, peakMemory(twelve)];
  });
  const head = ["A conversation", "File (MB)", "Floor (CPU ms)", "1 rule", "12 rules", "Memory (MB)"];
  printTable("Reviewing JSON Lines", head, rows);
};

export default suite;
