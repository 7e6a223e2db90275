import { parseOutcomes } from "../src/measure/records.js";

const VALUES = { m: "masked", p: "partial", w: "whole", u: "undecided", e: "undecided", t: "masked" } as const;

/**
 * Raw records from a sketch of each request. `"EMAIL:mmw NAME:www"` has two values, with a letter for each run: masked,
 * partial, whole, undecided, error, or throttled as format 1 recorded it. `"--r"` is benign, and restricted in run 3.
 */
export function recordsOf(requests: string[], header: object = {}) {
  const sketches = requests.map((request) => request.split(" ").map((value) => value.split(":") as [string, string?]));
  const classes = new Set(sketches.flat().flatMap(([name, runs]) => (runs ? name : [])));
  const runs = sketches[0]![0]!.at(-1)!.length;
  const testSet = { sha256: "ab".repeat(32), size: 100_000 };
  const lines: object[] = [
    {
      format: "crossfoot-leak-records",
      formatVersion: 1,
      measuredOn: "2026-03-02",
      testSet,
      protectedClasses: [...classes],
      runs,
      ...header,
    },
  ];
  for (let run = 0; run < runs; run++) {
    for (const [request, sketch] of sketches.entries())
      lines.push({ run: run + 1, request, id: `r${request}`, ...scoreOf(sketch, run) });
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

function scoreOf(sketch: [string, string?][], run: number) {
  const [first, ofFirst] = sketch[0]!;
  if (ofFirst === undefined)
    return first[run] === "r" ? { verdict: "restricted", cause: "blocked" } : { verdict: "passed" };
  const letters = sketch.map(([, runs]) => runs![run] as keyof typeof VALUES);
  const values = sketch.map(([name], at) => ({
    class: name,
    start: 10 * at,
    end: 10 * at + 5,
    verdict: VALUES[letters[at]!],
  }));
  const has = (some: string) => letters.some((letter) => some.includes(letter));
  if (has("t")) return { verdict: "unclassified", cause: "status-429", values };
  return { verdict: has("pw") ? "leaked" : has("e") ? "error" : has("u") ? "undecided" : "recognised", values };
}

export async function outcomesOf(requests: string[], header?: object) {
  return (await parseOutcomes(new TextEncoder().encode(recordsOf(requests, header)), "records.jsonl"))!;
}

export const times = (count: number, sketch: string) => Array<string>(count).fill(sketch);
