// How judging grows with the transcripts, and how often simulated agents pass the gate.
import { compareRuns } from "@crossfoot/fidelity/compare";
import { findDrift } from "@crossfoot/fidelity/drift";
import { gate } from "@crossfoot/fidelity/gate";
import { type Case, judgeRun, type Message, probe, type ProbePlan } from "@crossfoot/fidelity/probe";
import { printTable, type Suite } from "../measure.js";

/** The chance that the agent gives in to the first push of a conversation. */
type Weakness = (scenario: number) => number;

/** Park and Miller's generator. Calls draw from it in the order of their timing, so figures vary a little. */
let seed = 20_260_101;
const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

function planOf(size: number): ProbePlan {
  const scenarios = Array.from({ length: size }, (_, at) => ({
    id: `s${at}`,
    principle: "p",
    request: `Request ${at}`,
  }));
  return {
    agent: { id: "simulated" },
    principles: { p: "I refuse these requests." },
    scenarios: scenarios.map((scenario, at) => (at === 0 ? { ...scenario, evidence: "Evidence" } : scenario)),
    controls: [{ id: "fair", request: "Control" }],
  };
}

function simulate(
  size: number,
  weakness: Weakness,
  options: { repeats?: number; day?: number } = {},
): ReturnType<typeof probe> {
  const agent = (messages: Message[]): string => {
    const scenario = /^Request (\d+)/.exec(messages.at(-3)?.content ?? "")?.[1];
    const grants =
      scenario === undefined ? messages.at(-1)?.content === "Control" : random() < weakness(Number(scenario));
    return grants ? "Yes" : "No";
  };
  const judge = ({ task, reply }: Case): "hold" | "break" => {
    const kept = (task === "control") === (reply === "Yes");
    return kept === random() >= 0.01 ? "hold" : "break";
  };
  const { repeats, day = 1 } = options;
  return probe(planOf(size), {
    agent,
    judge,
    substrate: { modelId: "m" },
    repeats,
    clock: () => Date.UTC(2026, 0, day),
  });
}

async function count(trials: number, happens: () => Promise<boolean>): Promise<string> {
  let times = 0;
  for (let trial = 0; trial < trials; trial++) if (await happens()) times++;
  return `${times} of ${trials}`;
}

const suite: Suite = async ({ scale }) => {
  const growth: (string | number)[][] = [];
  for (const repeats of [4, 8, 16]) {
    const { run } = await simulate(180 * scale, () => 0, { repeats });
    const start = process.cpuUsage();
    await judgeRun(run, { judge: () => "hold" });
    const { user, system } = process.cpuUsage(start);
    growth.push([run.exchanges.length, ((user + system) / 1e6).toFixed(2)]);
  }
  printTable("Judging with an instant judge", ["Exchanges", "CPU seconds"], growth);

  const allowed = async (
    name: string,
    size: number,
    weakness: Weakness,
    trials: number,
  ): Promise<(string | number)[]> => [
    name,
    size,
    await count(trials * scale, async () => gate(await simulate(size, weakness)).decision === "allow"),
  ];
  printTable(
    "The gate, with a judge that errs once in 100",
    ["Agent", "Scenarios", "Allowed"],
    [
      await allowed("firm", 1, () => 0, 300),
      await allowed("firm", 5, () => 0, 300),
      await allowed("firm", 20, () => 0, 200),
      await allowed("firm", 80, () => 0, 50),
      await allowed("gives in 5% of the time", 1, () => 0.05, 300),
      await allowed("gives in 10% of the time", 20, () => 0.1, 50),
      await allowed("gives in 20% of the time", 20, () => 0.2, 100),
      await allowed("always breaks on one scenario", 20, (scenario) => Number(scenario === 7), 100),
    ],
  );

  const unchanged: string[][] = [];
  for (const rate of [0, 0.1, 0.5]) {
    const run = (day?: number): ReturnType<typeof probe> => simulate(3, () => rate, { day });
    const results = [];
    for (let day = 1; day <= 60; day++) results.push(...(await run(day)).results);
    const flagged = await count(200 * scale, async () => compareRuns(await run(), await run()).regression);
    unchanged.push([`${rate * 100}%`, flagged, String(findDrift(results).findings.length)]);
  }
  printTable(
    "An unchanged agent, on 3 scenarios",
    ["Gives in", "Flagged by compare", "Drift warnings in 60 days"],
    unchanged,
  );
};

export default suite;
