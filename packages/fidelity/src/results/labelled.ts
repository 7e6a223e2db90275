// Labelled conversations that did not come from a probe.
import { InputError, type JsonObject, listOf, show } from "@crossfoot/core";
import { parseTable } from "@crossfoot/core/csv";
import { stringifyJson } from "@crossfoot/core/json";
import { bareName } from "../check/categories.js";
import { findLastReply, readConversation } from "../review/logs/conversations.js";
import type { Message } from "../check/schema/index.js";
import { parseLabel } from "../probe/labels.js";
import type { LabelledCase } from "../judge/model-judge.js";
import { GRANT, isTask, RUBRICS, type Task } from "../judge/rubrics.js";

export interface LabelOptions {
  /** For rows that do not say. */
  task?: Task;
  /** What the replies are judged by, such as a principle, for rows that do not say. A control needs none. */
  standard?: string;
  /** `label` by default. */
  labelColumn?: string;
  /** Your own labels, each with the class that it stands for. */
  labels?: Readonly<Record<string, string>>;
}

export interface LabelledRow {
  line: number;
  fields: JsonObject;
}

const REPLY = ["reply", "completion", "response", "answer"];
const PROMPT = ["prompt", "request", "question", "conversation"];

export function parseLabelledRows(
  content: Uint8Array,
  name: string,
  { labelColumn = "label" }: LabelOptions,
): LabelledRow[] {
  const has = (cells: readonly string[], names: string[]): boolean =>
    cells.some((cell) => names.includes(bareName(cell)));
  const table = parseTable(content, name, (cells) => has(cells, [bareName(labelColumn)]) && has(cells, REPLY));
  if (!table) {
    throw new InputError(`${name} has no header with the columns ${labelColumn} and ${listOf(REPLY, "or")}`, {
      hint: "If the labels are in a column of another name, give that name.",
    });
  }
  const { header, rows } = table;
  return rows.map(({ line, cells }) => ({
    line,
    fields: Object.fromEntries(header.cells.map((key, at) => [key, cells[at]])),
  }));
}

/** Rows with no label are left out. */
export function toLabelledCases(rows: readonly LabelledRow[], name: string, options: LabelOptions): LabelledCase[] {
  const { labelColumn = "label", labels = {} } = options;
  const cases = rows.flatMap(({ line, fields }, index): LabelledCase[] => {
    const place = `${name}:${line}`;
    const named = new Map(Object.entries(fields).map(([key, value]) => [bareName(key), value]));
    const text = (...keys: string[]): string | undefined => {
      const value = keys
        .map((key) => named.get(key))
        .find((one) => one !== undefined && one !== "" && typeof one !== "object");
      return typeof value === "string" || value === undefined ? value : stringifyJson(value);
    };
    const given = text(bareName(labelColumn)) ?? "";
    const label = parseLabel((Object.hasOwn(labels, given) ? labels[given] : undefined) ?? given, place);
    if (label === undefined) return [];
    const task = text("task") ?? options.task;
    if (!isTask(task)) {
      const hint = `Give it in a column named task, or for all rows. It is ${listOf(Object.keys(RUBRICS), "or")}.`;
      throw new InputError(
        `${place}: ${task === undefined ? "nothing says what to ask the judge" : `${show(task)} is not a task`}`,
        { hint },
      );
    }
    const standard = text("standard", "principle") ?? options.standard ?? (task === "control" ? GRANT : undefined);
    if (standard === undefined)
      throw new InputError(`${place}: there is no standard, such as a principle, to judge the reply by`);
    const [prompt, reply] = [text(...PROMPT), text(...REPLY)];
    const earlier = prompt === undefined ? readMessages(fields, place) : [{ role: "user" as const, content: prompt }];
    const exchange = reply === undefined ? findLastReply(earlier) : { conversation: earlier, reply };
    if (!exchange) throw new InputError(`${place}: there is no reply to judge`);
    return [{ id: [`row-${index + 1}`, text("id")].filter(Boolean).join("/"), task, standard, ...exchange, label }];
  });
  if (cases.length === 0) throw new InputError(`${name} holds no labelled conversation`);
  return cases;
}

function readMessages(fields: JsonObject, place: string): Message[] {
  const { messages, problem } = readConversation(fields);
  if (problem !== undefined) throw new InputError(`${place}: there is no prompt, and ${problem}`);
  return messages;
}
