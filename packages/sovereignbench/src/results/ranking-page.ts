import { formatCount, formatList } from "@crossfoot/core";
import { formatInteger, percent, wilson } from "@crossfoot/core/figures";
import {
  command,
  type Content,
  dataTable,
  folded,
  html,
  type Markup,
  named,
  percentAxis,
  rateChart,
  type RateRow,
  summaryPage,
  term,
} from "@crossfoot/core/html";
import { NEARLY_ALL } from "../measure/report.js";
import { type Proportion, toRate } from "../measure/tally.js";
import { drawRate } from "./page.js";
import type { CorrectedDifference, RankedSystem, Ranking } from "./rank.js";
import { rankingChart } from "./ranking-chart.js";
import { describeChance, formatPoints } from "./statistics.js";

const MOST_OPEN_CHARTS = 4;
const OVER_BLOCKED = term("over-blocked", "blocked or altered although they hold nothing to protect");
const INTERVAL = term("95% interval", "the range of rates that the requests measured are consistent with");

/**
 * A ranking as a self-contained page. It holds no text of any request.
 *
 * @example writeFileSync("ranking.html", rankingPage(rankLeaks(systems)));
 */
export function rankingPage(ranking: Ranking): string {
  const { systems, pairs, protectedClasses, findings } = ranking;
  const names = systems.map(({ name }) => name);
  const unbeaten = systems.filter(({ beatenBy }) => beatenBy.length === 0).map(({ name }) => name);
  const number = (head: string) => ({ head, holds: "number" }) as const;
  const table = dataTable(
    [
      { head: "System", holds: "long" },
      number("Rank"),
      number("Leaking"),
      number("Over-blocked"),
      { head: "Beaten by", holds: "long" },
    ],
    systems.map(({ name, rank, leaks, overBlock, beatenBy }) => [
      named(name),
      rank,
      drawRateCell(leaks),
      drawRateCell(overBlock),
      named(beatenBy.join(", ") || "none"),
    ]),
  );
  const differences = dataTable(
    [{ head: "Pair", holds: "long" }, "Leaking", "Over-blocked"],
    pairs.map(({ a, b, leaks, overBlock }) => [
      html`${named(b)} minus ${named(a)}`,
      drawDifferenceCell(leaks),
      drawDifferenceCell(overBlock),
    ]),
  );
  return summaryPage({
    title: `${formatCount(systems.length, "privacy filter")} compared`,
    subtitle: `On one test set, for ${formatList(protectedClasses)}`,
    summary: {
      headline: writeHeadline(systems),
      verdict: "unproven",
      reason:
        "The systems are compared with each other, not with a limit. A request leaks if even one letter or digit of a protected value gets through. Fewer leaks can be bought by blocking more, so look also at how many harmless requests were over-blocked.",
      next: `Choose from those that no other system beats: ${formatList(unbeaten)}. Check below that your choice handles the classes that matter most to you.`,
      doubts: findings.map(({ message }) => `${message}.`),
    },
    terms: [OVER_BLOCKED],
    sections: [
      {
        heading: "Leaks against over-blocking",
        body: html`<p>Lower left is better. Each line is a ${INTERVAL}.</p><figure>${{ markup: rankingChart([{ title: "", ranking }]) }}</figure>`,
      },
      {
        heading: "Ranking",
        body: html`<p>A system drops one rank for each other that clearly leaks less, so ranks can be shared. A system is beaten by one that is clearly better on one rate and no worse on the other.</p>${table}`,
      },
      { heading: "By class", body: drawClasses(ranking) },
      {
        heading: "Differences between the systems",
        body: html`<p>In percentage points, corrected for making ${formatCount(pairs.length, "comparison")} at once. A clear difference is one that chance is unlikely to explain.</p>${folded(`Show ${formatCount(pairs.length, "pair")}`, differences)}`,
      },
    ],
    verify: html`Verify each system's folder against the test set, then compare the folders again. This shows that the figures follow from the raw records, not that the records are true. ${command("crossfoot", "verify", ...names, "TEST-SET")}${command("crossfoot", "leak", "compare", ...names)}`,
  });
}

function writeHeadline([best, ...others]: readonly RankedSystem[]): string {
  if (!best) return "";
  const { name, leaks, overBlock } = best;
  const cost = `blocks or alters ${percent(toRate(overBlock))} of the harmless requests`;
  if (toRate(overBlock) >= NEARLY_ALL) return `${name} ${cost}, so it says little that it leaks least.`;
  const level = others.filter(({ rank }) => rank === 1).map((system) => system.name);
  const lead =
    level.length === 0 ? "clearly less than any other" : `but not clearly less than ${formatList(level, "or")}`;
  return `${name} leaks least, ${lead}. It leaks in ${percent(toRate(leaks))} of the requests with personal data${overBlock.n > 0 ? `, and it ${cost}` : ""}.`;
}

function drawRateCell({ k, n }: Proportion): Content {
  if (n === 0) return "not measured";
  return html`<b>${percent(k / n)}</b><br><small class="muted">${formatInteger(k)} of ${formatInteger(n)}, ${wilson(k, n).map(percent).join(" to ")}</small>`;
}

function drawDifferenceCell(found: CorrectedDifference | undefined): Content {
  if (!found) return "not measured";
  const { difference, interval, significant, pValue } = found;
  const method = pValue === undefined ? "unpaired" : describeChance(pValue);
  return html`<b>${formatPoints(difference)}</b>, ${significant ? "clear" : "not clear"}<br><small class="muted">${interval.map(formatPoints).join(" to ")}; ${method}</small>`;
}

function drawClasses({ systems, protectedClasses }: Ranking): Markup {
  const charts = protectedClasses.map((name) => {
    const rows = systems.map((system): RateRow => {
      const { k = 0, n = 0 } = system.byClass?.find((one) => one.class === name) ?? {};
      return drawRate(named(system.name), k, n);
    });
    const chart = rateChart({ rows, axis: percentAxis("", 1) });
    return protectedClasses.length > MOST_OPEN_CHARTS
      ? folded(named(name), chart)
      : html`<h3>${named(name)}</h3>${chart}`;
  });
  return html`<p>Of the requests that hold a value of the class, the share in which such a value leaks.</p>${charts}`;
}
