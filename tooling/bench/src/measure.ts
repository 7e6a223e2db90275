// Runs the commands of a row in the current folder, and checks that they did their work.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { devNull } from "node:os";
import { resolve } from "node:path";

export const repositoryPath = (path: string): string => resolve(import.meta.dirname, "../../..", path);
export const EXECUTABLE = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");

/** On a busy machine, set this to compare CPU time, all threads together, in place of the time that passes. */
export const countsCpu = Boolean(process.env.CROSSFOOT_CPU_TIME);

/** The exit status of a job that needs something which is not installed. */
export const SKIPPED = 77;

export const NODE = [process.execPath, "--max-old-space-size=512", "-r", repositoryPath("tooling/bench/usage.cjs")];
export const toScript = (name: string): string[] => [
  ...["--import", import.meta.resolve("tsx")],
  repositoryPath(`tooling/bench/src/${name}.ts`),
];

export interface Job {
  /**
   * Arguments of `crossfoot`, unless the first names another program. `&&`, `<`, `>` and double quotes work as in a
   * shell, and `@/` is the repository.
   */
  run: string;
  /** The last command's exit status. The default is 0, as for the commands before it. */
  status?: number;
  /**
   * What the output must hold, so that a job which gives up early cannot look fast.
   * "…" stands for any text in a line.
   * The output has no separators of thousands, and ends with "[K lines]".
   */
  says?: string;
  /** The file to look in, for a job that prints no figure. */
  saysIn?: string;
}

export interface Cost {
  ms: number;
  peakKb?: number;
  /** From a script that times itself and its floor in turns. */
  floorMs?: number;
}

function toProgram([name = "", ...args]: string[], executable: string): string[] {
  const programs: Record<string, string[]> = {
    node: NODE,
    parse: [...NODE, repositoryPath("tooling/bench/peers/node-peers.cjs"), "parse"],
    peer: [...NODE, repositoryPath("tooling/bench/peers/node-peers.cjs")],
    python: ["python3", repositoryPath("tooling/bench/peers/python_peers.py")],
    library: [...NODE, ...toScript("library"), executable],
    client: [...NODE, ...toScript("proxy-client"), executable],
  };
  return [...(programs[name] ?? [...NODE, executable, name]), ...args];
}

const expand = (word: string): string => word.replace("@/", `${repositoryPath(".")}/`);

function runCommand(command: string, status: number, executable: string): Cost & { output: string } {
  const [, words = "", input = devNull, saved = ".stdout"] = /^(.*?)(?: < (\S+))?(?: > (\S+))?$/.exec(command) ?? [];
  const split = Array.from(words.matchAll(/"(.*?)"|\S+/g), ([word, quoted = word]) => quoted);
  const [program = "", ...args] = toProgram(split, executable).map(expand);
  const files = [openSync(expand(input), "r"), openSync(saved, "w"), openSync(".stderr", "w")];
  // Node would read these certificates at each start, which takes longer than a small job.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: "", NO_COLOR: "1" };
  const start = performance.now();
  const result = spawnSync(program, args, { env, stdio: [...files, "pipe"] });
  const ms = performance.now() - start;
  for (const file of files) closeSync(file);

  const [stdout, stderr] = [readFileSync(saved, "utf8"), readFileSync(".stderr", "utf8").trim()];
  if (result.error || result.status === SKIPPED) throw new Error(`skipped: ${result.error?.message ?? stderr}`);
  if (result.status !== status) {
    const cause = `${stderr.slice(0, 1500)}\n${stdout.slice(-500)}`;
    throw new Error(`failed: ended with ${result.signal ?? `status ${String(result.status)}`}`, { cause });
  }
  const { cpuMs, peakKb } = JSON.parse(String(result.output[3])) as { cpuMs: number; peakKb?: number };
  const ownTiming = stdout.startsWith('{"ms":') ? (JSON.parse(stdout) as Cost) : {};
  const output = `${stdout}\n${stderr}\n[${stdout.split("\n").length - 1} lines]`;
  return { ms: countsCpu ? cpuMs : ms, peakKb, output, ...ownTiming };
}

/** The message of what it throws starts with "failed" or "skipped". */
export function runJob({ run, status = 0, says = "", saysIn }: Job, executable = EXECUTABLE): Cost {
  const runs = run.split(" && ").map((one, at, all) => runCommand(one, at === all.length - 1 ? status : 0, executable));
  const printed = saysIn ? readFileSync(saysIn, "utf8") : runs.map((one) => one.output).join("\n");
  const output = printed.replace(/(?<=\d),(?=\d{3}\b)/g, "");
  if (!new RegExp(`(?<!\\d)${says.replace(/\W/g, (one) => (one === "…" ? ".*" : `\\${one}`))}(?!\\d)`).test(output)) {
    throw new Error(`failed: did not say "${says}"`, { cause: `${output.slice(0, 400)}\n…\n${output.slice(-400)}` });
  }
  const peakKb = Math.max(...runs.map((one) => one.peakKb ?? NaN));
  return { ms: runs.reduce((sum, one) => sum + one.ms, 0), peakKb, floorMs: runs[0]?.floorMs };
}

function readClock(): number {
  const { user, system } = process.cpuUsage();
  return countsCpu ? (user + system) / 1000 : performance.now();
}

/** For a script that times itself: the best round of the job and of its floor, which take turns. */
export async function timeInTurns(rounds: number, ...pair: [() => unknown, () => unknown]): Promise<Cost> {
  const best: [number, number] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    for (const side of [0, 1] as const) {
      const start = readClock();
      await pair[side]();
      best[side] = Math.min(best[side], readClock() - start);
    }
  }
  return { ms: best[0], floorMs: best[1] };
}
