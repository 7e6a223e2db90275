import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import ajvFormats from "ajv-formats";
import { check, findKind } from "crossfoot";
import { executable, printTable, repositoryPath, type Suite, timeCalls } from "../measure.js";
import { verifications } from "../verifications.js";

const POOL = 1000;

function copiesOf(example: string): string[] {
  return Array<string>(POOL).fill(readFileSync(repositoryPath("examples", example, "right.json"), "utf8"));
}

function scoredResults(): string[] {
  const args = [executable, "fidelity", "score", repositoryPath("examples/fidelity/scores.yaml")];
  return Array<string>(POOL).fill(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

const suite: Suite = async ({ scale }) => {
  const passes = 20;
  const rounds = 100 * scale;
  const aap = Array.from(verifications(POOL), (record) => JSON.stringify(record));
  const rows: (string | number)[][] = [];
  const samples = {
    "AAP verification": aap,
    "Leak report": copiesOf("leak"),
    "Fidelity result": copiesOf("fidelity"),
    "Fidelity result that carries its profile": scoredResults(),
    "VATE starter": copiesOf("vate"),
  };
  for (const [name, texts] of Object.entries(samples)) {
    const records = texts.map((text): unknown => JSON.parse(text));
    const kind = findKind(check(records[0]).kind);
    const ajv = new Ajv2020({ strict: false });
    ajvFormats.default(ajv);
    const validate = ajv.compile(kind.schema);
    const loop = (passesRecord: (record: unknown) => boolean) => (): void => {
      for (let pass = 0; pass < passes; pass++) if (!records.every(passesRecord)) throw new Error(`${kind.id} failed`);
    };
    const times = await timeCalls(
      { ajv: loop((one) => validate(one)), ours: loop((one) => kind.check(one).ok) },
      rounds,
    );
    const millionsPerSecond = (ms: number): number => (passes * POOL) / ms / 1000;
    rows.push([name, millionsPerSecond(times.ajv), millionsPerSecond(times.ours), times.ajv / times.ours]);
  }
  printTable(
    "Parsed records, in millions a second",
    ["Kind", "Ajv, shape only", "Crossfoot, every rule", "× Ajv's rate"],
    rows,
  );
};

export default suite;
