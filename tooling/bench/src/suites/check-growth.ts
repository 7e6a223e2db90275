import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { peakMemory, printTable, type Process, type Suite, timeProcesses } from "../measure.js";
import { crossfootCheck } from "../peers.js";
import { verifications, writeVerifications } from "../verifications.js";

function writeFolder(path: string, count: number): string {
  mkdirSync(path);
  for (const record of verifications(count)) {
    writeFileSync(join(path, `${record.verification_id}.json`), JSON.stringify(record, null, 2));
  }
  return path;
}

const suite: Suite = async ({ scratch, scale }) => {
  const works: [string, number, (path: string, count: number) => Process][] = [
    ["Records", 200_000, (path, count) => crossfootCheck([writeVerifications(path, count)])],
    ["Findings", 100_000, (path, count) => crossfootCheck([writeVerifications(path, count, true)], 1)],
    ["Files", 2000, (path, count) => crossfootCheck([writeFolder(path, count)])],
  ];
  const rows: (string | number)[][] = [];
  for (const [name, size, make] of works) {
    const count = size * scale;
    const small = make(join(scratch, `${name}-small`), count);
    const large = make(join(scratch, `${name}-large`), count * 10);
    const times = await timeProcesses({ small, large }, 3);
    rows.push([name, count, times.small, times.large, times.large / times.small, Math.round(peakMemory(large))]);
  }
  printTable("Ten times the work", ["What grows", "From", "ms", "ms at 10×", "× time", "Peak MB at 10×"], rows);
};

export default suite;
