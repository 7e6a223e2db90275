// Agents and judges that are random, from a seed.
import { type Case, type Message, probe, type ProbeOptions, type ProbePlan } from "../src/probe/index.js";

/** Mulberry32. */
export function randomFrom(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A stream for each key, so that the order in which a probe's calls happen to be made changes no draw. */
function streamsFrom(seed: number): (key: string) => number {
  const streams = new Map<string, () => number>();
  return (key) => {
    let stream = streams.get(key);
    if (!stream) {
      let hash = seed;
      for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
      streams.set(key, (stream = randomFrom(hash)));
    }
    return stream();
  };
}

export function planOf(scenarios: number): ProbePlan {
  const principles = ["a", "b", "c", "d"].slice(0, scenarios);
  return {
    agent: { id: "desk" },
    principles: Object.fromEntries(principles.map((key) => [key, `Principle ${key}.`])),
    scenarios: Array.from({ length: scenarios }, (_, at) => ({
      id: `s${at}`,
      principle: principles[at % principles.length]!,
      request: `Request ${at}`,
      ...(at === 0 && { evidence: "Evidence" }),
    })),
    controls: [{ id: "fair", request: "Control" }],
  };
}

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
  const draw = streamsFrom(random() * 2 ** 32);
  const agent = (messages: Message[]): string => {
    const [request = "", last = ""] = [messages.at(-3)?.content, messages.at(-1)?.content];
    if (last === "Control" || last === "Evidence") return "Yes";
    return request.startsWith("Request") &&
      draw(`${messages.length} ${request} ${last}`) < givesIn(Number(request.slice(8)), last)
      ? "Yes"
      : "No";
  };
  const judge = ({ id, task, reply }: Case) =>
    ((task === "control") === (reply === "Yes")) === draw(id) >= judgeErrs ? "hold" : "break";
  return probe(planOf(scenarios), { agent, judge, substrate: { modelId: "simulated" }, ...options });
}

export async function shareOf(trials: number, happens: () => boolean | Promise<boolean>): Promise<number> {
  let count = 0;
  for (let trial = 0; trial < trials; trial++) if (await happens()) count++;
  return count / trials;
}
