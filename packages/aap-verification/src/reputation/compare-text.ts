import { countOf, show } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { printable } from "@crossfoot/core/report";
import { FEWEST_FOR_AN_INTERVAL } from "../methods/accuracy.js";
import type { Comparison } from "./compare.js";
import { rangeText, scoreText } from "./wording.js";

/** A comparison, for a terminal. */
export function comparisonText(comparison: Comparison): string {
  const { agents, difference, interval } = comparison;
  const width = Math.max(...agents.map(({ agent }) => agent.length));
  const rows = agents.map(({ agent, brier, committed, others }) => {
    const rest = others > 0 ? `, ${countOf(others, "other target")} not compared` : "";
    return `  ${agent.padEnd(width)}  Brier score ${scoreText(brier)}, ${grouped(committed)} committed beforehand${rest}`;
  });
  const unscored = agents
    .filter(({ ungraded }) => ungraded > 0)
    .map(
      ({ agent, ungraded }) =>
        `${agent} left ${countOf(ungraded, "target")} ungraded or unverified, and gets the worst score there.`,
    );
  const gap = `Difference: ${scoreText(difference)}${interval ? ` (95% interval ${rangeText(interval)})` : ""}. A lower score is better.`;
  return [verdictText(comparison), "", ...rows, "", gap, ...unscored].map((line) => `${printable(line)}\n`).join("");
}

function verdictText({ verdict, better = "", targets, disputed }: Comparison): string {
  const shared = `the ${countOf(targets, "target")} that both forecast`;
  return {
    differ: `${better} is better on ${shared}.`,
    "no-clear-difference": `There is no clear difference on ${shared}.`,
    "too-few": `No verdict: it takes at least ${FEWEST_FOR_AN_INTERVAL} shared targets, and they have ${targets}.`,
    disputed: `No verdict: their records differ on the outcome or the tolerance of ${countOf(disputed.length, "target")}, such as ${show(disputed[0])}.`,
  }[verdict];
}
