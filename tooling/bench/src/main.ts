import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { INPUTS } from "./inputs.js";
import { type Cost, countsCpu, EXECUTABLE, runJob } from "./measure.js";
import { reseed } from "./random.js";
import { type Row, ROWS, TABLES } from "./table.js";

const USAGE = `Usage: npm run bench -- [NAME…] [--quick]

Times the rows whose names hold a NAME, or all but those of a million calls. Each row goes to standard error when it is
done, and the tables to standard output, as Markdown. --quick uses a tenth of the sizes.

Rows:
  ${ROWS.map(({ name }) => name).join("\n  ")}`;

const MOST_ROUNDS = 7;
/** A job gets as many rounds as fit in this time. */
const ROUNDS_MS = 1000;
/** A floor that is much shorter than its job is repeated for up to this time. */
const FLOOR_MS = 300;
/** A ratio within this share of its goal could fall on either side of it, so it gets three rounds. */
const DOUBT = 0.2;

const baseline = process.env.CROSSFOOT_BASELINE && resolve(process.env.CROSSFOOT_BASELINE);

function insertSize(text: string, size: number): string {
  return text.replace(/\{N(?:([*/-])(\d+))?\}/g, (_, operator?: string, digits = "1") => {
    const operand = Number(digits);
    return String(operator === "/" ? Math.floor(size / operand) : operator === "-" ? size - operand : size * operand);
  });
}

/** Makes each file that the command names and that is not there yet, from `INPUTS` or by the row that writes it. */
function makeInputs(command: string, size: number, except?: string): void {
  for (const name of command.split(/[ /]/).filter((word) => word !== except)) {
    const writer = ROWS.find(({ writes }) => writes === name);
    const recipe = INPUTS[name] ?? writer?.run;
    if (recipe === undefined || existsSync(name)) continue;
    if (typeof recipe === "string") {
      makeInputs(recipe, size, name);
      runJob({ run: insertSize(recipe, size), status: writer?.status });
    } else {
      reseed(name);
      recipe(name, size, (needed) => makeInputs(needed, size));
    }
  }
}

type Round = Required<Cost> & { baselineMs: number };

const toRatio = ({ ms, floorMs }: Round): number => ms / floorMs;

/** The machine's speed swings, so a job is compared only with the floor that ran right after it. */
function runRound(row: Row, size: number): Round {
  const { run, floor, says, writes = "out" } = row;
  const runFresh = (executable: string): Cost => {
    for (const path of [writes, `${writes}.index`]) rmSync(path, { recursive: true, force: true });
    return runJob({ ...row, run: insertSize(run, size), says: insertSize(says, size) }, executable);
  };
  const baselineMs = baseline ? runFresh(baseline).ms : NaN;
  const { ms, peakKb = NaN, floorMs } = runFresh(EXECUTABLE);
  // One short run would show a moment of the machine, and the job shows its mean.
  let [spent, runs] = [floorMs ?? 0, floor.run ? 0 : 1];
  for (; floor.run && spent < Math.min(ms / 2, FLOOR_MS); runs++) spent += runJob({ run: floor.run }).ms;
  return { ms, peakKb, baselineMs, floorMs: spent / runs };
}

/** The round with the middle ratio. `goal` is given at the size that it is for. */
function measureRow(row: Row, size: number, goal = NaN): Round {
  makeInputs(`${row.run} ${row.floor.run ?? ""} ${row.needs ?? ""}`, size, row.writes);
  const first = runRound(row, size);
  const wanted = Math.abs(toRatio(first) / goal - 1) < DOUBT ? 3 : Math.min(ROUNDS_MS / first.ms, MOST_ROUNDS);
  const rounds = [first];
  // A script that times itself has had its rounds. Two more at a time leave one in the middle.
  while (row.floor.run && rounds.length + 2 <= wanted) rounds.push(runRound(row, size), runRound(row, size));
  return rounds.sort((a, b) => toRatio(a) - toRatio(b))[rounds.length >> 1] ?? first;
}

function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "";
  return value.toLocaleString("en", { maximumFractionDigits: value < 2 ? 2 : value < 20 ? 1 : 0 });
}

function describeRow(row: Row, scratch: string, scale: number): string[] {
  const sizes = row.size === 1 ? [1] : [row.size * scale, row.size * scale * 10];
  const label = [row.name, `${formatNumber(sizes[0] ?? 1)} ${row.unit}`, row.floor.name];
  try {
    const costs = sizes.map((size, index) => {
      const folder = join(scratch, String(size));
      mkdirSync(folder, { recursive: true });
      process.chdir(folder);
      return measureRow(row, size, index === 1 ? row.goal : NaN);
    });
    const show = (figure: (round: Round) => number): string =>
      costs.map(figure).map(formatNumber).filter(Boolean).join(" → ");
    const [usual, large] = costs;
    const isMet = large && toRatio(large) <= (row.goal ?? 0);
    return [
      ...label,
      show(toRatio),
      row.goal ? `${row.goal}, ${isMet ? "met" : "missed"}` : "",
      show(({ ms }) => ms),
      usual && large ? formatNumber(large.ms / usual.ms) : "",
      show(({ peakKb }) => Math.round((peakKb * 1024) / 1e6)),
      ...(baseline ? [show(({ ms, baselineMs }) => ms / baselineMs)] : []),
    ];
  } catch (error) {
    const { message, cause } = error as Error;
    if (cause) console.error(cause);
    if (!message.startsWith("skipped")) process.exitCode = 1;
    return [...label, message];
  }
}

const { values, positionals: names } = parseArgs({ strict: false });
const { quick, ...otherFlags } = values;
const isUnknown = (name: string): boolean => !ROWS.some((row) => row.name.includes(name));
if (Object.keys(otherFlags).length > 0 || names.some(isUnknown)) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}

const head = ["Job", "Usual size", "Floor", "× floor", "Goal", countsCpu ? "CPU ms" : "ms", "Growth", "Peak MB"];
if (baseline) head.push("× baseline");

/** Without the columns that are empty in every row. */
function formatTable(rows: string[][]): string {
  const columns = [...head.keys()].filter((at) => rows.some((cells) => cells[at]));
  const lines = [head, head.map((_, at) => (at < 3 ? "---" : "--:")), ...rows];
  return lines.map((cells) => `| ${columns.map((at) => cells[at] ?? "").join(" | ")} |`).join("\n");
}

function isChosen({ name, onlyByName }: Row): boolean {
  return names.length === 0 ? !onlyByName : names.some((one) => name.includes(one) && one.includes(onlyByName ?? ""));
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}`;
const parts = [`Node ${process.version} on ${process.platform}, ${machine}.`];
const scratch = mkdtempSync(join(tmpdir(), "crossfoot-bench-"));
try {
  for (const [heading, all] of Object.entries(TABLES)) {
    const rows = all.filter(isChosen).map((row) => {
      const cells = describeRow(row, scratch, quick ? 0.1 : 1);
      console.error(`${cells.join(" | ")} | at ${Math.round(process.uptime())} s`);
      return cells;
    });
    if (rows.length > 0) parts.push(`### ${heading}`, formatTable(rows));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(parts.join("\n\n"));
