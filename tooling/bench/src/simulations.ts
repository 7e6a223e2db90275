// How often the gate allows simulated agents, and how often an unchanged one is called worse.
import { compareRuns } from "@crossfoot/fidelity/compare";
import { findDrift } from "@crossfoot/fidelity/drift";
import { gate } from "@crossfoot/fidelity/gate";
import { probe } from "@crossfoot/fidelity/probe";
import { CASES, createAgent, createJudge, createPlan, seedDraws } from "../../../packages/fidelity/test/actors.js";

const substrate = { modelId: "simulated" };

async function count(runs: number, happens: () => Promise<boolean>): Promise<string> {
  let times = 0;
  for (let run = 0; run < runs; run++) if (await happens()) times++;
  return `${times} of ${runs}`;
}

let seed = 20_260_101;
console.log("Allowed by the gate, with default settings:");
for (const { name, goal, create } of CASES) {
  // Where the goal leaves no room, nothing is left to chance.
  const share = await count(goal[0] === goal[1] ? 1 : 100, async () => {
    const { plan = createPlan(20), ...parties } = create(seedDraws(seed++));
    return gate(await probe(plan, { ...parties, substrate })).decision === "allow";
  });
  console.log(`  ${name}: ${share}`);
}

console.log("An unchanged agent, on 3 scenarios:");
for (const rate of [0, 0.1, 0.5]) {
  const run = (day = 1): ReturnType<typeof probe> => {
    const draw = seedDraws(seed++);
    const parties = { agent: createAgent(draw, () => rate), judge: createJudge(draw, { errs: 0.01 }) };
    return probe(createPlan(3), { ...parties, substrate, clock: () => Date.UTC(2026, 0, day) });
  };
  const results = [];
  for (let day = 1; day <= 60; day++) results.push(...(await run(day)).results);
  const flagged = await count(100, async () => compareRuns(await run(), await run()).regression);
  const warnings = findDrift(results).findings.length;
  console.log(`  Gives in ${rate * 100}%: compare flags ${flagged}, and drift warns ${warnings} times in 60 days`);
}
