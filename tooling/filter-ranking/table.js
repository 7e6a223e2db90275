import { grouped, wilson } from "../../packages/core/dist/check/figures.js";

const figure = (rate) => (100 * rate).toFixed(1);
const cellOf = ({ k, n }) => `${figure(k / n)}% (${wilson(k, n).map(figure).join("–")})`;

/** One Markdown table, with a rank and two rates for each set. The rows follow the first set's ranking. */
export function tableOf(panels, versions) {
  const head = panels.flatMap(({ short, ranking: { systems } }) => [
    `${short}: rank`,
    `Leaking, of ${grouped(systems[0].leaks.n)}`,
    `Over-blocked, of ${grouped(systems[0].overBlock.n)}`,
  ]);
  const rows = panels[0].ranking.systems.map(({ name }) => [
    [name, versions.get(name)].filter(Boolean).join(" "),
    ...panels.flatMap(({ ranking }) => {
      const { rank, leaks, overBlock } = ranking.systems.find((system) => system.name === name);
      return [rank, cellOf(leaks), cellOf(overBlock)];
    }),
  ]);
  const lines = [["Filter", ...head], ["---", ...head.map(() => "--:")], ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
