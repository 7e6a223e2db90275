import { Ajv2020 } from "ajv/dist/2020.js";
import ajvFormats from "ajv-formats";
import { check, findKind } from "crossfoot";
import { printTable, type Suite, timeCalls } from "../measure.js";
import { SAMPLES } from "../records.js";

const POOL = 1000;
const PASSES = 10;

/** A copy in which one text, a different one for each index, has become a number. */
function breakShape(json: string, index: number): string {
  const texts = [...json.matchAll(/(?<=":)"[^"\\]*"/g)];
  const { 0: text = "", index: at = 0 } = texts[index % texts.length] ?? {};
  return `${json.slice(0, at)}7${json.slice(at + text.length)}`;
}

const suite: Suite = async ({ scale }) => {
  const rows: (string | number)[][] = [];
  for (const [name, make] of Object.entries(SAMPLES)) {
    const texts = make(POOL).map((record) => JSON.stringify(record));
    const right = texts.map((text): unknown => JSON.parse(text));
    const kind = findKind(check(right[0]).kind);
    const ajv = new Ajv2020({ strict: false, allErrors: true });
    ajvFormats.default(ajv);
    const validate = ajv.compile(kind.schema);
    const wrong = texts
      .map((text, index): unknown => JSON.parse(breakShape(text, index)))
      .filter((one) => !validate(one));
    const loop = (records: unknown[], passes: (record: unknown) => boolean) => (): void => {
      for (let pass = 0; pass < PASSES; pass++) {
        if (records.some((one) => passes(one) !== (records === right))) throw new Error(`${kind.id} was misjudged`);
      }
    };
    const times = await timeCalls(
      {
        ajv: loop(right, (one) => validate(one)),
        ours: loop(right, (one) => kind.check(one).ok),
        ajvOnWrong: loop(wrong, (one) => validate(one)),
        oursOnWrong: loop(wrong, (one) => kind.check(one).ok),
      },
      50 * scale,
    );
    const rates = [times.ajv, times.ours].map((ms) => (PASSES * POOL) / ms / 1000);
    rows.push([name, ...rates, times.ajv / times.ours, times.ajvOnWrong / times.oursOnWrong]);
  }
  const head = ["Record", "Ajv, shape only", "Crossfoot", "Of Ajv's rate", "Of Ajv's rate, on a wrong shape"];
  printTable("Parsed records, in millions a second", head, rows);
};

export default suite;
