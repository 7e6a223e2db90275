import { statSync } from "node:fs";
import { join } from "node:path";
import { findKind } from "crossfoot";
import { peakMemory, printTable, type Suite, timeProcesses } from "../measure.js";
import { crossfootCheck, peersFor } from "../peers.js";
import { writeVerifications } from "../verifications.js";

const suite: Suite = async ({ scratch, scale }) => {
  const count = 500_000 * scale;
  const file = writeVerifications(join(scratch, "ledger.jsonl"), count);
  const { script } = peersFor(findKind("aap-verification"), scratch, file);
  const contenders = {
    "Floor: read and JSON.parse": script("floor"),
    "Ajv loop": script("ajv"),
    "Ajv loop over readline": script("ajv-readline"),
    "ata-validator loop": script("ata"),
    "ata-validator, native NDJSON": script("ata-ndjson"),
    "Crossfoot, one thread": crossfootCheck([file, "--jobs", "1"]),
    "Crossfoot, two threads": crossfootCheck([file, "--jobs", "2"]),
  };
  const times = await timeProcesses(contenders, 9);
  printTable(
    `${count.toLocaleString("en")} AAP verifications in one file of ${Math.round(statSync(file).size / 1e6)} MB`,
    ["Whole process", "ms", "× floor", "× Ajv loop", "Peak MB"],
    Object.entries(times).map(([name, ms]) => [
      name,
      ms,
      ms / times["Floor: read and JSON.parse"],
      ms / times["Ajv loop"],
      Math.round(peakMemory(contenders[name as keyof typeof contenders])),
    ]),
  );
};

export default suite;
