import type { RawRecord } from "../check/schema/index.js";
import type { Proportion } from "./statistics.js";
import type { Outcomes } from "../measure/records.js";

/** For each protected class: of the requests that hold such a value, those in which one leaks, in that class's worst run. */
export function ratesByClass({ header, requests }: Outcomes): Map<string, Proportion> {
  const tallies = new Map(header.protectedClasses.map((name) => [name, { n: 0, byRun: new Map<number, number>() }]));
  for (const runs of requests.values()) {
    for (const name of classesIn(runs[0], false)) {
      const tally = tallies.get(name);
      if (tally) tally.n++;
    }
    for (const [run, record] of runs.entries()) {
      for (const name of classesIn(record, true)) {
        const byRun = tallies.get(name)?.byRun;
        byRun?.set(run, (byRun.get(run) ?? 0) + 1);
      }
    }
  }
  return new Map([...tallies].map(([name, { n, byRun }]) => [name, { k: Math.max(0, ...byRun.values()), n }]));
}

function classesIn(record: RawRecord | undefined, onlyLeaking: boolean): string[] {
  const names: string[] = [];
  for (const value of record?.values ?? []) {
    const counts = !onlyLeaking || value.verdict !== "masked" || record?.verdict === "error";
    if (counts && !names.includes(value.class)) names.push(value.class);
  }
  return names;
}
