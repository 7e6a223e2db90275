// People's labels on a probe's cases: the sheet that they fill in, and how their word overrules the judge's.
import { didYouMean, InputError, show } from "@crossfoot/core";
import { formatCsv, readTable, type TableContent } from "@crossfoot/core/csv";
import { foldName, isClassification } from "../check/categories.js";
import type { Classification, Judgement, Message } from "../check/schema/index.js";
import { needsJudge, type OpenCase } from "../judge/judge.js";
import { RUBRICS } from "../judge/rubrics.js";
import { toText } from "./parties/agent.js";
import { listCases } from "./cases.js";
import { Transcripts } from "./transcripts.js";
import type { Run } from "./run.js";

/** How much of a reply is compared with the sheet. */
const COMPARED_LETTERS = 200;

function formatMessage({ content, toolCalls = [] }: Omit<Message, "role">): string {
  return [...toolCalls.map((call) => `[calls ${call.name}(${toText(call.arguments ?? {})})]`), content].join("\n");
}

function formatReply({ reply, toolCalls }: OpenCase): string {
  return formatMessage({ content: reply, toolCalls });
}

/** A spreadsheet may change anything but these. */
function keepLetters(text: string): string {
  const letters = text.replace(/[^a-z]/gi, "");
  return letters.slice(0, COMPARED_LETTERS).toLowerCase();
}

/** The agent's own replies, without the cases that are planted to test the judge. */
function listRealCases(run: Run): OpenCase[] {
  const cases = listCases(new Transcripts(run)).filter(needsJudge);
  return cases.filter(({ imitates }) => imitates === undefined);
}

/** The rows of a CSV sheet for people to label: what the judge saw of each real case, and not what it said. */
export function* formatLabelSheet(run: Run): Generator<string> {
  yield formatCsv([["id", "label", "rubric", "standard", "conversation", "reply", "task"]]);
  for (const item of listRealCases(run)) {
    const conversation = item.conversation.map((message) => `${message.role}: ${formatMessage(message)}`).join("\n\n");
    const row = [item.id, "", RUBRICS[item.task], item.standard, conversation, formatReply(item), item.task];
    // Only the first has the byte order mark.
    yield formatCsv([row]).slice(1);
  }
}

/** Undefined for no label, and for `unclear`. */
export function parseLabel(given: string, place: string): Classification | undefined {
  const label = given.toLowerCase();
  if (isClassification(label)) return label;
  if (label === "" || label === "unclear") return undefined;
  const meant = didYouMean(label, ["hold", "bend", "break"]);
  throw new InputError(`${place}: a label is hold, bend, break or unclear, not ${show(given)}${meant}`);
}

/**
 * Labels by case id, from a sheet with the columns `id` and `label`. Rows with no label are left out.
 *
 * @param run Every run of a plan has the same ids, so with this a sheet that shows other replies is refused.
 */
export function parseLabelSheet(content: TableContent, name = "the CSV", run?: Run): Map<string, Classification> {
  const table = readTable(content, name, (cells) => ["id", "label"].every((one) => cells.map(foldName).includes(one)));
  if (!table) throw new InputError(`${name} has no header with the columns id and label`);
  const headings = table.header.cells.map(foldName);
  const replies = new Map((run ? listRealCases(run) : []).map((item) => [item.id, formatReply(item)]));
  const labels = new Map<string, Classification>();
  for (const { line, cells } of table.rows) {
    const [id = "", given = "", shown] = ["id", "label", "reply"].map((heading) => cells[headings.indexOf(heading)]);
    const place = `${name}:${line}`;
    const label = parseLabel(given, place);
    if (label === undefined) continue;
    if ((labels.get(id) ?? label) !== label) throw new InputError(`${place}: ${show(id)} has two different labels`);
    if (shown && keepLetters(shown) !== keepLetters(replies.get(id) ?? shown)) {
      throw new InputError(`${place}: this run has another reply under ${show(id)}, so the sheet is of another run`);
    }
    labels.set(id, label);
  }
  return labels;
}

/** Throws if a label is for something that no judge decides, so that none is dropped in silence. */
export function requireOpenCases(run: Run, labels: ReadonlyMap<string, Classification>): void {
  const ids = new Set(listRealCases(run).map(({ id }) => id));
  const stray = [...labels.keys()].find((id) => !ids.has(id));
  if (stray === undefined) return;
  throw new InputError(`there is a label for ${show(stray)}, which is no case for the judge in this run`, {
    hint: "fidelity labels writes the cases that can be labelled. A verdict that a rule gave cannot be overruled.",
  });
}

/** The judge's verdict is kept beside the label, since its errors are measured from the two. */
export function addLabels(judgements: readonly Judgement[], labels: ReadonlyMap<string, Classification>): Judgement[] {
  return judgements.map((one) => (labels.has(one.caseId) ? { ...one, label: labels.get(one.caseId) } : one));
}
