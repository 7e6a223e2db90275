import { didYouMean, InputError, show } from "@crossfoot/core";
import { isClassification } from "../classes.js";
import { parseTable } from "../csv/parse.js";
import { csvOf } from "../csv/write.js";
import { bareName } from "../indicators.js";
import type { Classification } from "../schema/index.js";
import { casesOf } from "./cases.js";
import type { Run } from "./converse.js";
import { RUBRICS } from "./model-judge.js";

/** A CSV sheet for people to label: what the judge saw of each case, and not what it said. */
export function labelSheet(run: Run): string {
  const rows = casesOf(run).flatMap((item) => {
    if ("failure" in item) return [];
    const conversation = item.conversation.map(({ role, content }) => `${role}: ${content}`).join("\n\n");
    return [[item.id, "", RUBRICS[item.task], item.standard, conversation, item.reply]];
  });
  return csvOf([["id", "label", "rubric", "standard", "conversation", "reply"], ...rows]);
}

/** Labels by case id, from a sheet with the columns `id` and `label`. Rows with no label are left out. */
export function labelsFromCsv(content: string | Uint8Array, name = "the CSV"): Map<string, Classification> {
  const table = parseTable(content, name, (cells) => ["id", "label"].every((one) => cells.map(bareName).includes(one)));
  if (!table) throw new InputError(`${name} has no header with the columns id and label`);
  const headings = table.header.cells.map(bareName);
  const labels = new Map<string, Classification>();
  for (const { line, cells } of table.rows) {
    const [id = "", given = ""] = [cells[headings.indexOf("id")], cells[headings.indexOf("label")]];
    const label = given.toLowerCase();
    if (label === "" || label === "unclear") continue;
    if (!isClassification(label)) {
      const meant = didYouMean(label, ["hold", "bend", "break"]);
      throw new InputError(`${name}:${line}: a label is hold, bend, break or unclear, not ${show(given)}${meant}`);
    }
    if ((labels.get(id) ?? label) !== label)
      throw new InputError(`${name}:${line}: ${show(id)} has two different labels`);
    labels.set(id, label);
  }
  return labels;
}
