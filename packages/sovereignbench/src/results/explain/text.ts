import { formatCount, formatList, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { formatInteger, percent, addUp } from "@crossfoot/core/figures";
import { printable } from "@crossfoot/core/report";
import { nameRequest } from "../../measure/records.js";
import { type ExplainedRequest, type Explanation, HIDDEN } from "./explain.js";
import { describeGroup, GROUP_SECTIONS, type LeakGroup, SHAPE_KEY } from "./groups.js";
import { describeOutcome, type Highlight, highlightRequest, listOutputs, type Stretch } from "./highlights.js";

const TEXT_OPTIONS = {
  /** The most rows in each table and requests in each list. 10 by default. */
  limit: option.integer(0),
  colour: option.flag,
};

const CONTEXT = 40;
const MOST_HIGHLIGHTS = 12;
const LONGEST_OUTPUT = 400;
const BRACKETS: Partial<Record<Highlight, string>> = { survived: "⟦⟧", altered: "⟦⟧", unknown: "⟨⟩" };
const COLOURS: Partial<Record<Highlight, string>> = { survived: "1;31", altered: "1;33", unknown: "33", masked: "32" };

/** An explanation for a terminal. Control characters in the requests are shown as escapes. */
export function explanationText(explanation: Explanation, options: OptionsOf<typeof TEXT_OPTIONS> = {}): string {
  requireOptions("explanationText", options, TEXT_OPTIONS);
  const { limit = 10, colour = false } = options;
  const { groups, leaking, overBlocked } = explanation;
  const more = (all: readonly unknown[], shown: number): string[] =>
    all.length > shown ? [`  … and ${formatInteger(all.length - shown)} more`] : [];
  const tables = GROUP_SECTIONS.map(([heading, kinds]) => {
    const rows = groups.filter(({ by }) => kinds.includes(by));
    const shown = Math.max(limit, kinds.includes("class") ? 20 : 5);
    const title = kinds.includes("shape") ? `${heading} (${SHAPE_KEY})` : heading;
    return rows.length === 0 ? [] : [title, ...formatTable(rows.slice(0, shown)), ...more(rows, shown)];
  });
  const list = (heading: string, all: readonly ExplainedRequest[]): string[] => {
    const lines = all.slice(0, limit).flatMap((one) => describeRequest(one, explanation, colour));
    return lines.length === 0 ? [] : [heading, ...lines, ...more(all, limit)];
  };
  const blocks = [
    [...writeHeadline(explanation), ...explanation.problems.map((problem) => `Caution: ${printable(problem)}.`)],
    leaking.length > 0 ? ['"Clears" counts the requests that would stop leaking if that group were fixed.'] : [],
    ...tables,
    list(`Leaking requests (⟦…⟧ got through${leaking.some(isUnknown) ? ", ⟨…⟩ may have" : ""})`, leaking),
    list(`Over-blocked requests${overBlocked[0]?.sent ? " (⟦…⟧ was changed)" : ""}`, overBlocked),
  ];
  const paragraphs = blocks.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`);
  return paragraphs.join("\n");
}

const isUnknown = ({ values }: ExplainedRequest): boolean =>
  values.some(({ verdict }) => verdict === "undecided" || verdict === "failed");

export function writeHeadline(explanation: Explanation): string[] {
  const { leaking, overBlocked, requestsWithProtectedValues, benignRequests, runs, classes, otherClasses, policy } =
    explanation;
  const when = (some: readonly ExplainedRequest[]): string =>
    some.every((one) => one.runs === runs) ? "" : " in at least one run";
  const isPart = otherClasses.length > 0;
  const holding = isPart ? `${formatList(classes, "or")} values` : "protected values";
  const leaks = `${formatInteger(leaking.length)} of ${formatCount(requestsWithProtectedValues, "request")} with ${holding} leaked${isPart ? " such a value" : ""}${when(leaking)}.`;
  return [
    leaks,
    ...(isPart ? [`That leaves out ${formatList(otherClasses)}.`] : []),
    ...(policy
      ? [
          `That allows ${formatList(policy.allow)}; as SovereignBench counts, ${formatInteger(policy.strictlyLeaking)} leaked.`,
        ]
      : []),
    benignRequests === 0
      ? "Over-blocking was not measured: there are no benign requests."
      : `${formatInteger(overBlocked.length)} of ${formatCount(benignRequests, "benign request")} got blocked or altered${when(overBlocked)}.`,
  ];
}

function formatTable(groups: readonly LeakGroup[]): string[] {
  const rows = groups.map((group) => [
    formatInteger(group.clears),
    `${formatInteger(group.leakingValues)} of ${formatInteger(group.values)}`,
    percent(group.leakingValues / group.values),
    printable(describeGroup(group)),
  ]);
  const all = [["Clears", "Values leaking", "Rate", "Group"], ...rows];
  const widths = [0, 1, 2].map((column) => all.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 6));
  return all.map((row) => `  ${row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  ")}`);
}

function describeRequest(request: ExplainedRequest, { runs, hidden }: Explanation, colour: boolean): string[] {
  const safe = (text: string): string => printable(text.replace(/[\r\n]+/g, "↵"));
  const paint = ({ text, highlight }: Stretch): string => {
    const [open = "", close = ""] = BRACKETS[highlight] ?? "";
    const shown = open + safe(shorten(text, LONGEST_OUTPUT)) + close;
    return colour && COLOURS[highlight] ? `\u001b[${COLOURS[highlight]}m${shown}\u001b[0m` : shown;
  };
  const pieces = (hidden && request.values.length === 0 ? [] : highlightRequest(request)).map(
    ({ text, highlight }) => ({
      text: hidden ? text.replace(new RegExp(`${HIDDEN}+`, "g"), " … ") : text,
      highlight,
    }),
  );
  return [
    `  ${printable(`${nameRequest(request)}: ${describeOutcome(request, runs)}`)}`,
    ...(pieces.length > 0 ? [`    ${takeExcerpt(pieces).map(paint).join("")}`] : []),
    ...listOutputs(request).map((output) => `    sent: ${safe(shorten(output, LONGEST_OUTPUT))}`),
  ];
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** Of a long request, only the first highlights and the words around them. */
function takeExcerpt(pieces: readonly Stretch[]): Stretch[] {
  const merged: Stretch[] = [];
  const isLong = addUp(pieces, ({ text }) => text.length) > 4 * CONTEXT;
  if (!isLong) return [...pieces];
  for (const { text, highlight } of pieces) {
    const last = merged.at(-1);
    if (BRACKETS[highlight]) merged.push({ text, highlight });
    else if (last?.highlight === "plain") last.text += text;
    else merged.push({ text, highlight: "plain" });
  }
  if (merged.length === 1) return merged;
  const shown = merged.slice(0, 2 * MOST_HIGHLIGHTS).map(({ text, highlight }, index): Stretch => {
    if (highlight !== "plain" || text.length <= 2 * CONTEXT) return { text, highlight };
    const head = index === 0 ? "…" : shorten(text, CONTEXT);
    return {
      text: index === merged.length - 1 ? head : head + text.slice(-CONTEXT).replace(/^[\udc00-\udfff]/, ""),
      highlight,
    };
  });
  return merged.length > shown.length ? [...shown, { text: " …", highlight: "plain" }] : shown;
}
