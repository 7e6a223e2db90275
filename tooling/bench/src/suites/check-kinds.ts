import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { check, findKind } from "crossfoot";
import { stringify } from "yaml";
import { printTable, type Suite, timeProcesses } from "../measure.js";
import { crossfootCheck, peersFor } from "../peers.js";
import { SAMPLES } from "../records.js";

const LINES_BYTES = 100e6;
/** Within the limits for YAML. */
const YAML_BYTES = 8e6;
/** The last format counts. JSON lists every note, and some kinds have one on each record. */
const AS_TEXT = ["--format", "text"];
const POOL = 1000;

const suite: Suite = async ({ scratch, scale }) => {
  const rows: (string | number)[][] = [];
  for (const [name, make] of Object.entries(SAMPLES)) {
    const records = make(POOL);
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    const documents = records.map((record) => `---\n${stringify(record, { aliasDuplicateObjects: false })}`).join("");
    const write = (file: string, text: string, bytes: number): string => {
      writeFileSync(join(scratch, file), text.repeat(Math.ceil((bytes * scale) / lines.length)));
      return join(scratch, file);
    };
    const [large, small] = [write("large.jsonl", lines, LINES_BYTES), write("small.jsonl", lines, YAML_BYTES)];
    const kind = findKind(check(records[0]).kind);
    const times = await timeProcesses(
      {
        floor: peersFor(kind, scratch, large).script(),
        one: crossfootCheck([large, "--jobs", "1", ...AS_TEXT]),
        json: crossfootCheck([large, "--jobs", "1"]),
        two: crossfootCheck([large, "--jobs", "2", ...AS_TEXT]),
        smallFloor: peersFor(kind, scratch, small).script(),
        yaml: crossfootCheck([write("small.yaml", documents, YAML_BYTES), ...AS_TEXT]),
      },
      3,
    );
    const ratios = [times.one, times.two, times.json].map((ms) => ms / times.floor);
    rows.push([name, times.floor, ...ratios, times.yaml / times.smallFloor]);
  }
  const head = ["Record", "Floor (ms)", "One thread", "Two threads", "One thread, to JSON", "As YAML"];
  printTable("check on each standard, as multiples of reading the records as JSON Lines with JSON.parse", head, rows);
};

export default suite;
