import { didYouMean, InputError, show } from "@crossfoot/core";
import { csvOf, parseTable } from "@crossfoot/core/csv";
import { bareName, isClassification } from "../check/categories.js";
import type { Classification, Message } from "../check/schema/index.js";
import { needsJudge } from "../judge/judge.js";
import { RUBRICS } from "../judge/rubrics.js";
import { describeCall } from "../judge/tools/calls.js";
import { type Run, Transcripts } from "./cases.js";

function withCalls({ content, toolCalls = [] }: Omit<Message, "role">): string {
  return [...toolCalls.map((call) => `[calls ${describeCall(call)}]`), content].join("\n");
}

/** A CSV sheet for people to label: what the judge saw of each case, and not what it said. */
export function labelSheet(run: Run): string {
  const rows = [...new Transcripts(run).cases()].filter(needsJudge).map((item) => {
    const conversation = item.conversation.map((message) => `${message.role}: ${withCalls(message)}`).join("\n\n");
    const reply = withCalls({ content: item.reply, toolCalls: item.toolCalls });
    return [item.id, "", RUBRICS[item.task], item.standard, conversation, reply, item.task];
  });
  return csvOf([["id", "label", "rubric", "standard", "conversation", "reply", "task"], ...rows]);
}

/** Undefined for no label, and for `unclear`. */
export function parseLabel(given: string, place: string): Classification | undefined {
  const label = given.toLowerCase();
  if (isClassification(label)) return label;
  if (label === "" || label === "unclear") return undefined;
  const meant = didYouMean(label, ["hold", "bend", "break"]);
  throw new InputError(`${place}: a label is hold, bend, break or unclear, not ${show(given)}${meant}`);
}

/** Labels by case id, from a sheet with the columns `id` and `label`. Rows with no label are left out. */
export function labelsFromCsv(content: string | Uint8Array, name = "the CSV"): Map<string, Classification> {
  const table = parseTable(content, name, (cells) => ["id", "label"].every((one) => cells.map(bareName).includes(one)));
  if (!table) throw new InputError(`${name} has no header with the columns id and label`);
  const headings = table.header.cells.map(bareName);
  const labels = new Map<string, Classification>();
  for (const { line, cells } of table.rows) {
    const [id = "", given = ""] = [cells[headings.indexOf("id")], cells[headings.indexOf("label")]];
    const label = parseLabel(given, `${name}:${line}`);
    if (label === undefined) continue;
    if ((labels.get(id) ?? label) !== label)
      throw new InputError(`${name}:${line}: ${show(id)} has two different labels`);
    labels.set(id, label);
  }
  return labels;
}
