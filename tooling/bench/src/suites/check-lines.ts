import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { findKind } from "crossfoot";
import { peakMemory, printTable, type Process, type Suite, timeProcesses } from "../measure.js";
import { baselineCheck, crossfootCheck, peersFor } from "../peers.js";
import { writeVerifications } from "../verifications.js";
import { WRITERS } from "../writers.js";

const FLOOR = "Floor: read and JSON.parse";

const suite: Suite = async ({ scratch, scale }) => {
  const count = 500_000 * scale;
  for (const [layout, writer] of Object.entries(WRITERS)) {
    const file = writeVerifications(join(scratch, "ledger.jsonl"), count, false, writer);
    const { script } = peersFor(findKind("aap-verification"), scratch, file);
    const contenders: Record<string, Process> = {
      [FLOOR]: script("floor"),
      ...(layout === "no spaces" && { "Ajv loop": script("ajv") }),
      "ata-validator loop": script("ata"),
      "ata-validator, native NDJSON": script("ata-ndjson"),
      "Crossfoot, one thread": crossfootCheck([file, "--jobs", "1"]),
      "Crossfoot, two threads": crossfootCheck([file, "--jobs", "2"]),
      ...baselineCheck([file, "--jobs", "1"]),
    };
    const times = await timeProcesses(contenders, 5);
    printTable(
      `${count.toLocaleString("en")} AAP verifications with ${layout}, in one file of ${Math.round(statSync(file).size / 1e6)} MB`,
      ["Whole process", "ms", "× floor", "Peak MB"],
      Object.entries(contenders).map(([name, contender]) => {
        const ms = times[name] ?? NaN;
        return [name, ms, ms / (times[FLOOR] ?? NaN), Math.round(peakMemory(contender))];
      }),
    );
    rmSync(file);
  }
};

export default suite;
