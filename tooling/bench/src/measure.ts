import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { progress } from "./progress.js";

export function repositoryPath(...parts: string[]): string {
  return resolve(import.meta.dirname, "../../..", ...parts);
}

export const executable = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");

/** A file in `suites/` exports one as its default. It prints its own tables. */
export type Suite = (context: {
  /** Removed afterwards. */
  scratch: string;
  /** Multiply sizes by this: 1, or a tenth under `--quick`. */
  scale: number;
}) => void | Promise<void>;

/** A Node process. It must exit with `status`, 0 by default, so that a crash cannot pass for speed. */
export interface Process {
  args: string[];
  status?: number;
  env?: NodeJS.ProcessEnv;
  /** Run before each round, untimed. */
  prepare?: () => void;
}

/** On a busy machine, set this to compare CPU time, all threads together, in place of the time that passes. */
const countsCpu = Boolean(process.env.CROSSFOOT_CPU_TIME);

function run({ args, status = 0, env, prepare }: Process, tellsUsage = countsCpu): { ms: number; peakKb: number } {
  prepare?.();
  const preload = tellsUsage ? ["--require", repositoryPath("tooling/bench/usage.cjs")] : [];
  const start = performance.now();
  const result = spawnSync(process.execPath, [...preload, ...args], {
    env,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const ms = performance.now() - start;
  if (result.status !== status) {
    throw new Error(`node ${args.join(" ")} exited with ${String(result.status)}: ${result.stderr.toString()}`);
  }
  if (!tellsUsage) return { ms, peakKb: NaN };
  const usage = JSON.parse(String(result.output[3])) as NodeJS.ResourceUsage;
  return { ms: countsCpu ? (usage.userCPUTime + usage.systemCPUTime) / 1000 : ms, peakKb: usage.maxRSS };
}

function readClock(): number {
  const { user, system } = process.cpuUsage();
  return countsCpu ? (user + system) / 1000 : performance.now();
}

/** Contenders take turns, so that a busy spell on the machine hits all alike; each keeps its best round. */
async function bestOf<Name extends string, Contender>(
  contenders: Record<Name, Contender>,
  rounds: number,
  cost: (contender: Contender) => number | Promise<number>,
): Promise<Record<Name, number>> {
  const best = new Map<string, number>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, contender] of Object.entries<Contender>(contenders)) {
      progress(`round ${round + 1} of ${rounds}, ${name}`);
      best.set(name, Math.min(best.get(name) ?? Infinity, await cost(contender)));
    }
  }
  return Object.fromEntries(best) as Record<Name, number>;
}

/** Milliseconds for each whole process. */
export function timeProcesses<Name extends string>(
  contenders: Record<Name, Process>,
  rounds = 5,
): Promise<Record<Name, number>> {
  return bestOf(contenders, rounds, (contender) => run(contender).ms);
}

/** Milliseconds for one call of each function, which should loop for long enough to be timed. */
export function timeCalls<Name extends string>(
  contenders: Record<Name, () => unknown>,
  rounds = 5,
): Promise<Record<Name, number>> {
  return bestOf(contenders, rounds, async (call) => {
    const start = readClock();
    await call();
    return readClock() - start;
  });
}

/** Peak resident memory in MB, all threads together. */
export function peakMemory(contender: Process): number {
  progress("peak memory");
  return (run(contender, true).peakKb * 1024) / 1e6;
}

/** As Markdown, so that it can go into the docs as it is. */
export function printTable(title: string, head: string[], rows: (string | number)[][]): void {
  const cell = (value: string | number): string =>
    typeof value === "string" ? value : value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 2 : 0 });
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}
