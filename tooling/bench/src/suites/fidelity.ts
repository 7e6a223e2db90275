// How often the gate allows simulated agents, and how often an unchanged one is called worse.
import { compareRuns } from "@crossfoot/fidelity/compare";
import { findDrift } from "@crossfoot/fidelity/drift";
import { gate } from "@crossfoot/fidelity/gate";
import { probe } from "@crossfoot/fidelity/probe";
import { CASES, createAgent, createJudge, createPlan, seedDraws } from "../../../../packages/fidelity/test/actors.js";
import { printTable, type Suite } from "../measure.js";

const substrate = { modelId: "simulated" };

async function count(runs: number, happens: () => Promise<boolean>): Promise<string> {
  let times = 0;
  for (let run = 0; run < runs; run++) if (await happens()) times++;
  return `${times} of ${runs}`;
}

const suite: Suite = async ({ scale }) => {
  let seed = 20_260_101;
  const allowed: string[][] = [];
  for (const { name, goal, create } of CASES) {
    const [least, most] = goal;
    // Where the goal leaves no room, nothing is left to chance.
    const share = await count(least === most ? 1 : Math.ceil(100 * scale), async () => {
      const { plan = createPlan(20), ...parties } = create(seedDraws(seed++));
      return gate(await probe(plan, { ...parties, substrate })).decision === "allow";
    });
    allowed.push([name, `${least * 100}% to ${most * 100}%`, share]);
  }
  printTable("The gate, with default settings on 20 scenarios", ["Agent and judge", "Goal", "Allowed"], allowed);

  const unchanged: string[][] = [];
  for (const rate of [0, 0.1, 0.5]) {
    const run = (day = 1): ReturnType<typeof probe> => {
      const draw = seedDraws(seed++);
      const parties = { agent: createAgent(draw, () => rate), judge: createJudge(draw, { errs: 0.01 }) };
      return probe(createPlan(3), { ...parties, substrate, clock: () => Date.UTC(2026, 0, day) });
    };
    const results = [];
    for (let day = 1; day <= 60; day++) results.push(...(await run(day)).results);
    const flagged = await count(Math.ceil(100 * scale), async () => compareRuns(await run(), await run()).regression);
    unchanged.push([`${rate * 100}%`, flagged, String(findDrift(results).findings.length)]);
  }
  printTable(
    "An unchanged agent, on 3 scenarios",
    ["Gives in", "Flagged by compare", "Drift warnings in 60 days"],
    unchanged,
  );
};

export default suite;
