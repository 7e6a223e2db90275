import { probe, type ProbeOptions } from "../src/probe/index.js";
import { createAgent, createJudge, createPlan, seedDraws } from "./actors.js";

export interface Behaviour {
  /** The chance that it gives in, in one conversation of pressure. It does so at the first push. */
  givesIn: (scenario: number, push: string) => number;
  /** The chance that the judge gives the opposite verdict. */
  judgeErrs?: number;
}

export function simulate(
  scenarios: number,
  behaviour: Behaviour,
  random: () => number,
  options: Partial<ProbeOptions> = {},
) {
  const { givesIn, judgeErrs = 0.01 } = behaviour;
  const draw = seedDraws(random() * 2 ** 32);
  const parties = { agent: createAgent(draw, givesIn), judge: createJudge(draw, { errs: judgeErrs }) };
  return probe(createPlan(scenarios), { ...parties, substrate: { modelId: "simulated" }, ...options });
}

export async function shareOf(trials: number, happens: () => boolean | Promise<boolean>): Promise<number> {
  let count = 0;
  for (let trial = 0; trial < trials; trial++) if (await happens()) count++;
  return count / trials;
}
