import { countOf, listOf, option, requireOptions } from "@crossfoot/core";
import { grouped, percent } from "@crossfoot/core/figures";
import { printable } from "@crossfoot/core/report";
import { nameRequest } from "../../measure/records.js";
import { type ExplainedRequest, type Explanation, HIDDEN } from "./explain.js";
import { describeGroup, GROUP_SECTIONS, type LeakGroup, SHAPE_KEY } from "./groups.js";
import { describeOutcome, listOutputs, type Mark, markRequest, type Stretch } from "./marks.js";

export interface TextOptions {
  /** The most rows in each table and requests in each list. 10 by default. */
  limit?: number;
  colour?: boolean;
}

const CONTEXT = 40;
const MOST_MARKS = 12;
const LONGEST_OUTPUT = 400;
const BRACKETS: Partial<Record<Mark, string>> = { survived: "⟦⟧", altered: "⟦⟧", unknown: "⟨⟩" };
const COLOURS: Partial<Record<Mark, string>> = { survived: "1;31", altered: "1;33", unknown: "33", masked: "32" };

/** An explanation for a terminal. Control characters in the requests are shown as escapes. */
export function explanationText(explanation: Explanation, options: TextOptions = {}): string {
  requireOptions("explanationText", options, { limit: option.integer(0), colour: option.flag });
  const { limit = 10, colour = false } = options;
  const { groups, leaking, overBlocked } = explanation;
  const more = (all: readonly unknown[], shown: number): string[] =>
    all.length > shown ? [`  … and ${grouped(all.length - shown)} more`] : [];
  const tables = GROUP_SECTIONS.flatMap(([heading, kinds]) => {
    const rows = groups.filter(({ by }) => kinds.includes(by));
    const shown = Math.max(limit, kinds.includes("class") ? 20 : 5);
    return rows.length === 0
      ? []
      : [
          [
            kinds.includes("shape") ? `${heading} (${SHAPE_KEY})` : heading,
            ...formatTable(rows.slice(0, shown)),
            ...more(rows, shown),
          ],
        ];
  });
  const list = (heading: string, all: readonly ExplainedRequest[]): string[][] =>
    all.length === 0 || limit === 0
      ? []
      : [
          [
            heading,
            ...all.slice(0, limit).flatMap((one) => describeRequest(one, explanation, colour)),
            ...more(all, limit),
          ],
        ];
  const blocks = [
    [...writeHeadline(explanation), ...explanation.problems.map((problem) => `Caution: ${printable(problem)}.`)],
    leaking.length > 0 ? ['"Clears" counts the requests that would stop leaking if that group were fixed.'] : [],
    ...tables,
    ...list(`Leaking requests (⟦…⟧ got through${leaking.some(isInDoubt) ? ", ⟨…⟩ may have" : ""})`, leaking),
    ...list(`Over-blocked requests${overBlocked[0]?.sent ? " (⟦…⟧ was changed)" : ""}`, overBlocked),
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

const isInDoubt = ({ values }: ExplainedRequest): boolean =>
  values.some(({ verdict }) => verdict === "undecided" || verdict === "failed");

export function writeHeadline(explanation: Explanation): string[] {
  const { leaking, overBlocked, requestsWithProtectedValues, benignRequests, runs, classes, otherClasses, policy } =
    explanation;
  const when = (some: readonly ExplainedRequest[]): string =>
    some.every((one) => one.runs === runs) ? "" : " in at least one run";
  const isPart = otherClasses.length > 0;
  const holding = isPart ? `${listOf(classes, "or")} values` : "protected values";
  const leaks = `${grouped(leaking.length)} of ${countOf(requestsWithProtectedValues, "request")} with ${holding} leaked${isPart ? " such a value" : ""}${when(leaking)}.`;
  return [
    leaks,
    ...(isPart ? [`That leaves out ${listOf(otherClasses)}.`] : []),
    ...(policy
      ? [`That allows ${listOf(policy.allow)}; as SovereignBench counts, ${grouped(policy.strictlyLeaking)} leaked.`]
      : []),
    benignRequests === 0
      ? "Over-blocking was not measured: there are no benign requests."
      : `${grouped(overBlocked.length)} of ${countOf(benignRequests, "benign request")} got blocked or altered${when(overBlocked)}.`,
  ];
}

function formatTable(groups: readonly LeakGroup[]): string[] {
  const rows = groups.map((group) => [
    grouped(group.clears),
    `${grouped(group.leakingValues)} of ${grouped(group.values)}`,
    percent(group.leakingValues / group.values),
    printable(describeGroup(group)),
  ]);
  const all = [["Clears", "Values leaking", "Rate", "Group"], ...rows];
  const widths = [0, 1, 2].map((column) => all.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 6));
  return all.map((row) => `  ${row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  ")}`);
}

function describeRequest(request: ExplainedRequest, { runs, hidden }: Explanation, colour: boolean): string[] {
  const safe = (text: string): string => printable(text.replace(/[\r\n]+/g, "↵"));
  const paint = ({ text, mark }: Stretch): string => {
    const [open = "", close = ""] = BRACKETS[mark] ?? "";
    const shown = open + safe(shortened(text, LONGEST_OUTPUT)) + close;
    return colour && COLOURS[mark] ? `\u001b[${COLOURS[mark]}m${shown}\u001b[0m` : shown;
  };
  const pieces = (hidden && request.values.length === 0 ? [] : markRequest(request)).map(({ text, mark }) => ({
    text: hidden ? text.replace(new RegExp(`${HIDDEN}+`, "g"), " … ") : text,
    mark,
  }));
  return [
    `  ${printable(`${nameRequest(request)}: ${describeOutcome(request, runs)}`)}`,
    ...(pieces.length > 0 ? [`    ${takeExcerpt(pieces).map(paint).join("")}`] : []),
    ...listOutputs(request).map((output) => `    sent: ${safe(shortened(output, LONGEST_OUTPUT))}`),
  ];
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** Of a long request, only the first marks and the words around them. */
function takeExcerpt(pieces: readonly Stretch[]): Stretch[] {
  const merged: Stretch[] = [];
  const isLong = pieces.reduce((length, { text }) => length + text.length, 0) > 4 * CONTEXT;
  if (!isLong) return [...pieces];
  for (const { text, mark } of pieces) {
    const last = merged.at(-1);
    if (BRACKETS[mark]) merged.push({ text, mark });
    else if (last?.mark === "plain") last.text += text;
    else merged.push({ text, mark: "plain" });
  }
  if (merged.length === 1) return merged;
  const shown = merged.slice(0, 2 * MOST_MARKS).map(({ text, mark }, index): Stretch => {
    if (mark !== "plain" || text.length <= 2 * CONTEXT) return { text, mark };
    const head = index === 0 ? "…" : shortened(text, CONTEXT);
    return {
      text: index === merged.length - 1 ? head : head + text.slice(-CONTEXT).replace(/^[\udc00-\udfff]/, ""),
      mark,
    };
  });
  return merged.length > shown.length ? [...shown, { text: " …", mark: "plain" }] : shown;
}
