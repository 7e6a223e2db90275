// Calls that draw on a budget and pass a rule, through the proxy and through a floor, in turns. mcp-firewall, which
// syncs nothing, joins if it is on PATH.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { executable, printTable, repositoryPath, type Suite } from "../measure.js";

const SERVER = [process.execPath, repositoryPath("examples/vate/proxy/shop-server.mjs")];
const FIREWALL =
  "globalRateLimit: { maxCalls: 1000000000, windowSeconds: 1 }\ndefaultAction: allow\naudit: { sign: true }\n";
const ROUNDS = 6;
const IN_FLIGHT = 32;

interface Connection {
  /** Gives the milliseconds that all the calls took. */
  call(count: number, inFlight: number): Promise<number>;
  residentMegabytes(): string;
  close(): Promise<unknown>;
}

function connect([program = "", ...args]: string[], cwd: string): Connection {
  const child = spawn(program, args, { cwd, stdio: ["pipe", "pipe", "ignore"] });
  let lastId = 0;
  let onAnswer = (): void => undefined;
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.includes("Refunded")) throw new Error(`a call did not run: ${line}`);
    onAnswer();
  });
  function send(): void {
    const params = { name: "refund", arguments: { order: `A-${++lastId}`, amount: 1 + (lastId % 2000) / 100 } };
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: lastId, method: "tools/call", params })}\n`);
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
        for (let sent = 0; sent < inFlight; sent++) send();
      }),
    residentMegabytes: () =>
      (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid ?? 0}/status`, "utf8"))?.[1]) / 1000).toFixed(0),
    close() {
      child.stdin.end();
      return once(child, "close");
    },
  };
}

const suite: Suite = async ({ scratch, scale }) => {
  const limits = readFileSync(repositoryPath("examples/vate/proxy/limits.yaml"), "utf8");
  writeFileSync(join(scratch, "limits.yaml"), limits.replace("50 USD", "1000000000 USD"));
  writeFileSync(join(scratch, "mcp-firewall.yaml"), FIREWALL);
  const floor = [
    process.execPath,
    ...process.execArgv,
    repositoryPath("tooling/bench/src/floor-proxy.ts"),
    "floor.log",
  ];
  const proxy = [process.execPath, executable, ..."vate proxy --limits limits.yaml --dir state --".split(" ")];
  const firewall = ["mcp-firewall", "wrap", "--config", "mcp-firewall.yaml", "--"];
  const commands = { floor, proxy, ...(spawnSync("mcp-firewall", ["--help"]).status === 0 && { firewall }) };

  const entries = Object.entries(commands).map(([name, command]) => ({
    ...{ name, alone: Infinity, together: Infinity },
    connection: connect([...command, ...SERVER], scratch),
  }));
  const [few, many] = [500, 3000];
  for (let round = 0; round < ROUNDS; round++) {
    for (const entry of entries) {
      entry.together = Math.min(entry.together, await entry.connection.call(many, IN_FLIGHT));
      entry.alone = Math.min(entry.alone, await entry.connection.call(few, 1));
    }
  }
  await Promise.all(entries.map(({ connection }) => connection.close()));
  printTable(
    `Calls through a proxy, the best of ${ROUNDS} rounds`,
    ["Proxy", "ms a call", "× floor", `Calls a second, ${IN_FLIGHT} in flight`],
    entries.map(({ name, alone, together }) => [
      ...[name, (alone / few).toFixed(2), (alone / (entries[0]?.alone ?? NaN)).toFixed(2)],
      Math.round((1000 * many) / together),
    ]),
  );

  const growth: (string | number)[][] = [];
  for (const calls of [1e4, 1e5, 1e6].map((count) => count * scale)) {
    const connection = connect([...proxy, ...SERVER], scratch);
    await connection.call(calls, IN_FLIGHT);
    const memory = connection.residentMegabytes();
    await connection.close();
    const restarted = connect([...proxy, ...SERVER], scratch);
    growth.push([calls, memory, Math.round(await restarted.call(1, 1))]);
    await restarted.close();
  }
  printTable("The proxy after many calls", ["Calls", "Resident MB", "Next start and first call, ms"], growth);
};

export default suite;
