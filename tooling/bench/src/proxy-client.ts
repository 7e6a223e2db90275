// Makes calls that draw on a budget and pass a rule, through the proxy and a rival in turns, and prints the cost as
// JSON. Its time is always the clock's. Usage: proxy-client EXECUTABLE latency|throughput|fill CALLS LIMITS
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { NODE, repositoryPath, SKIPPED, toScript } from "./measure.js";

const [executable = "", job, count, limits = ""] = process.argv.slice(2);
const calls = Number(count);
const SERVER = [process.execPath, repositoryPath("examples/vate/proxy/shop-server.mjs")];

interface Connection {
  /** Gives the milliseconds that all the calls took. */
  call(count: number, inFlight: number): Promise<number>;
  /** Gives what usage.cjs wrote. */
  close(): Promise<string>;
}

/** With `denies`, every tenth call breaks the rule. */
function connect([program = "", ...args]: string[], denies = false): Connection {
  const child = spawn(program, [...args, ...SERVER], { stdio: ["pipe", "pipe", "ignore", "pipe"] });
  const [input, output, usage] = [child.stdin as Writable, child.stdout as Readable, text(child.stdio[3] as Readable)];
  const isDenied = (id: number): boolean => denies && id % 10 === 0;
  let lastId = 0;
  let onAnswer = (): void => undefined;
  createInterface({ input: output }).on("line", (line) => {
    const { id } = JSON.parse(line) as { id: number };
    if (line.includes("Refunded") === isDenied(id)) throw new Error(`a call got the wrong answer: ${line}`);
    onAnswer();
  });
  child.on("close", () => {
    if (!input.writableEnded) throw new Error(`${args.join(" ")} ended early`);
  });
  function send(): void {
    const order = `${isDenied(++lastId) ? "B" : "A"}-${lastId}`;
    const params = { name: "refund", arguments: { order, amount: (100 + (lastId % 2000)) / 100 } };
    input.write(`${JSON.stringify({ jsonrpc: "2.0", id: lastId, method: "tools/call", params })}\n`);
  }
  return {
    call: (count, inFlight) =>
      new Promise((resolve) => {
        const start = performance.now();
        let answered = 0;
        onAnswer = () => {
          if (++answered === count) resolve(performance.now() - start);
          else if (answered + inFlight <= count) send();
        };
        for (let sent = 0; sent < Math.min(inFlight, count); sent++) send();
      }),
    async close() {
      input.end();
      await once(child, "close");
      return usage;
    },
  };
}

/** It syncs nothing. */
function findFirewall(): string[] {
  if (spawnSync("mcp-firewall", ["--help"]).status !== 0) {
    console.error("mcp-firewall is not on PATH");
    process.exit(SKIPPED);
  }
  const limit = "globalRateLimit: { maxCalls: 1000000000, windowSeconds: 1 }";
  writeFileSync("mcp-firewall.yaml", `${limit}\ndefaultAction: allow\naudit: { sign: true }\n`);
  return ["mcp-firewall", "wrap", "--config", "mcp-firewall.yaml", "--"];
}

const isFilling = job === "fill";
const rival = connect(job === "throughput" ? findFirewall() : [...NODE, ...toScript("floor-proxy"), "floor.log"]);
const proxy = connect(
  [...NODE, executable, "vate", "proxy", "--limits", limits, "--dir", isFilling ? "state" : "out", "--"],
  isFilling,
);
const inFlight = job === "latency" ? 1 : 32;
const best = { ms: Infinity, floorMs: Infinity };
// The floor starts slowly, through tsx. The others are timed once V8 has compiled them, except while a store is filled.
await Promise.all(isFilling ? [rival.call(1, 1)] : [rival.call(2000, 32), proxy.call(2000, 32)]);
for (let round = 0; round < (isFilling ? 1 : 3); round++) {
  best.ms = Math.min(best.ms, await proxy.call(calls, inFlight));
  best.floorMs = Math.min(best.floorMs, await rival.call(calls, inFlight));
}
const [usage] = await Promise.all([proxy.close(), rival.close()]);
console.log(JSON.stringify({ ...best, calls, ...(JSON.parse(usage) as object) }));
