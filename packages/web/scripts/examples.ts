import { readFileSync } from "node:fs";
import type { Example } from "../src/examples.js";

const STANDARDS = [
  { folder: "leak", title: "Leak report", about: "SovereignBench: how often a filter lets personal data through" },
  { folder: "fidelity", title: "Fidelity result", about: "Relational Fidelity: whether an agent holds under pressure" },
  { folder: "aap", title: "AAP record", about: "Agentic AI Protocol: what an agent declared, and what came of it" },
  { folder: "vate", title: "VATE starter", about: "Verifiable Agent Trust Envelope: a verifier's decisions" },
];

/** The repository's own examples, which the guides use too. */
export function readExamples(): Example[] {
  return STANDARDS.map(({ folder, ...words }) => {
    const read = (name: string): string => readFileSync(`../../examples/${folder}/${name}.json`, "utf8");
    return { id: folder, ...words, right: read("right"), wrong: read("wrong") };
  });
}
