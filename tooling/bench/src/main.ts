import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { INPUTS } from "./inputs.js";
import { type Cost, countsCpu, EXECUTABLE, runJob } from "./measure.js";
import { reseed } from "./random.js";
import { type Row, ROWS } from "./table.js";

const USAGE = `Usage: npm run bench -- [NAME…] [--quick]

Times the rows whose names hold a NAME, or all but those of a million calls. Each row goes to standard error when it is
done, and the whole table to standard output, as Markdown. --quick uses a tenth of the sizes.

Rows:
  ${ROWS.map(({ name }) => name).join("\n  ")}`;

const MOST_ROUNDS = 7;
/** No further round starts after this time. A row with a goal gets twice as much. */
const ROUNDS_MS = 600;

const baseline = process.env.CROSSFOOT_BASELINE && resolve(process.env.CROSSFOOT_BASELINE);

function fillIn(text: string, size: number): string {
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
      runJob({ run: fillIn(recipe, size), status: writer?.status });
    } else {
      reseed(name);
      recipe(name, size, (needed) => makeInputs(needed, size));
    }
  }
}

/** The job, its floor and the baseline take turns, so that a busy spell hits all alike. Each keeps its best round. */
function measureRow(row: Row, size: number): Required<Cost> & { baselineMs: number } {
  const { run, floor, says, writes = "out" } = row;
  const runFresh = (executable: string): Cost => {
    for (const path of [writes, `${writes}.index`]) rmSync(path, { recursive: true, force: true });
    return runJob({ ...row, run: fillIn(run, size), says: fillIn(says, size) }, executable);
  };
  makeInputs(`${run} ${floor.run ?? ""} ${row.needs ?? ""}`, size, writes);
  const best = { ms: Infinity, floorMs: Infinity, baselineMs: Infinity, peakKb: 0 };
  for (let round = 0, spent = 0; round < MOST_ROUNDS && spent < ROUNDS_MS * (row.goal ? 2 : 1); round++) {
    if (baseline) best.baselineMs = Math.min(best.baselineMs, runFresh(baseline).ms);
    const { ms, peakKb = NaN, floorMs } = runFresh(EXECUTABLE);
    best.ms = Math.min(best.ms, ms);
    best.peakKb = Math.max(best.peakKb, peakKb);
    best.floorMs = Math.min(best.floorMs, floorMs ?? runJob({ run: floor.run ?? "" }).ms);
    // A script that times itself has had its rounds.
    spent += floorMs === undefined ? ms : Infinity;
  }
  return best;
}

function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "";
  return value.toLocaleString("en", { maximumFractionDigits: value < 2 ? 2 : value < 20 ? 1 : 0 });
}

function describeRow(row: Row, scratch: string, scale: number): string[] {
  const sizes = row.size === 1 ? [1] : [row.size * scale, row.size * scale * 10];
  const label = [row.name, `${formatNumber(sizes[0] ?? 1)} ${row.unit}`, row.floor.name];
  try {
    const costs = sizes.map((size) => {
      const folder = join(scratch, String(size));
      mkdirSync(folder, { recursive: true });
      process.chdir(folder);
      return measureRow(row, size);
    });
    const show = (figure: (cost: (typeof costs)[number]) => number): string =>
      costs.map(figure).map(formatNumber).filter(Boolean).join(" → ");
    const [usual, large] = costs;
    const isMet = large && large.ms / large.floorMs <= (row.goal ?? 0);
    return [
      ...label,
      show(({ ms, floorMs }) => ms / floorMs),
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
const formatLine = (cells: string[]): string => `| ${head.map((_, at) => cells[at] ?? "").join(" | ")} |`;
const lines = [head, head.map((_, at) => (at < 3 ? "---" : "--:"))].map(formatLine);
const scratch = mkdtempSync(join(tmpdir(), "crossfoot-bench-"));
try {
  console.error(lines[0]);
  for (const row of ROWS) {
    const isNamed = names.some((name) => row.name.includes(name) && name.includes(row.onlyByName ?? ""));
    if (!isNamed && (names.length > 0 || row.onlyByName)) continue;
    lines.push(formatLine(describeRow(row, scratch, quick ? 0.1 : 1)));
    console.error(`${lines.at(-1) ?? ""} at ${Math.round(process.uptime())} s`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}`;
console.log(`Node ${process.version} on ${process.platform}, ${machine}.\n\n${lines.join("\n")}`);
