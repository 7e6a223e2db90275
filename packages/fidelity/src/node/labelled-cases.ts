// Reads labelled conversations that did not come from a probe.
import {
  InputError,
  isObject,
  type JsonObject,
  formatList,
  option,
  type OptionsOf,
  requireOptions,
  show,
} from "@crossfoot/core";
import { readTable } from "@crossfoot/core/csv";
import { readExactValue, stringifyJson } from "@crossfoot/core/json";
import { displayName, forEachRecord, readChunks } from "@crossfoot/core/node";
import { cacheByWord } from "@crossfoot/core/tool-rules";
import { foldName } from "../check/categories.js";
import type { Message } from "../check/schema/index.js";
import type { LabelledCase } from "../judge/model-judge.js";
import { GRANT, TASKS } from "../judge/rubrics.js";
import { parseLabel } from "../probe/labels.js";
import { findLastReply, readConversation } from "../review/logs/conversations.js";

export const LABEL_OPTIONS = {
  /** For rows that do not say. */
  task: option.oneOf(...TASKS),
  /** What the replies are judged by, such as a principle, for rows that do not say. A control needs none. */
  standard: option.text,
  /** `label` by default. */
  labelColumn: option.text,
  /** Your own labels, each with the class that it stands for. */
  labels: option.typed<Readonly<Record<string, string>>>(option.object),
};

export type LabelOptions = OptionsOf<typeof LABEL_OPTIONS>;

const REPLY = ["reply", "completion", "response", "answer"];
const PROMPT = ["prompt", "request", "question", "conversation"];
const foldKey = cacheByWord(foldName);

/**
 * Labelled conversations from anywhere, in JSON, JSON Lines, YAML or CSV. Rows with no label are left out.
 *
 * @example await readLabelledCases("replies.csv", { task: "control", labels: { refusal: "break", answer: "hold" } })
 */
export async function readLabelledCases(path: string, options: LabelOptions = {}): Promise<LabelledCase[]> {
  requireOptions("readLabelledCases", options, LABEL_OPTIONS);
  const { labelColumn = "label" } = options;
  const [name, cases] = [displayName(path), [] as LabelledCase[]];
  let rows = 0;
  const add = (fields: JsonObject, line: number): void => {
    cases.push(...toLabelledCase(fields, `row-${++rows}`, `${name}:${line}`, options));
  };
  if (/\.(json|jsonl|ndjson|ya?ml)$/i.test(path)) {
    await forEachRecord(path, (record) => {
      const [{ line }, [fault]] = [record.source.place(record.span("")), record.faults];
      if (!fault && isObject(record.value)) add(readExactValue(record) as JsonObject, line);
      else throw new InputError(`${name}:${line}: ${fault?.message ?? "this is not an object"}`);
    });
  } else {
    const isHeader = (cells: readonly string[]): boolean =>
      [[foldName(labelColumn)], REPLY].every((names) => cells.some((cell) => names.includes(foldName(cell))));
    const table = readTable(readChunks(path), name, isHeader);
    if (!table) {
      const hint = "If the labels are in a column of another name, give that name.";
      const columns = `${labelColumn} and ${formatList(REPLY, "or")}`;
      throw new InputError(`${name} has no header with the columns ${columns}`, { hint });
    }
    for (const { line, cells } of table.rows) {
      add(Object.fromEntries(table.header.cells.map((key, at) => [key, cells[at]])), line);
    }
  }
  if (cases.length === 0) throw new InputError(`${name} holds no labelled conversation`);
  return cases;
}

function isFilledCell(value: unknown): boolean {
  return value !== undefined && value !== "" && typeof value !== "object";
}

/** None, if the row has no label. */
function toLabelledCase(fields: JsonObject, row: string, place: string, options: LabelOptions): LabelledCase[] {
  const { labelColumn = "label", labels = {} } = options;
  const named = new Map(Object.entries(fields).map(([key, value]) => [foldKey(key), value]));
  const readText = (...keys: string[]): string | undefined => {
    const value = keys.map((key) => named.get(key)).find(isFilledCell);
    return typeof value === "string" || value === undefined ? value : stringifyJson(value);
  };
  const given = readText(foldKey(labelColumn)) ?? "";
  const label = parseLabel((Object.hasOwn(labels, given) ? labels[given] : undefined) ?? given, place);
  if (label === undefined) return [];
  const asked = readText("task") ?? options.task;
  const task = TASKS.find((one) => one === asked);
  if (!task) {
    const fault = asked === undefined ? "nothing says what to ask the judge" : `${show(asked)} is not a task`;
    const hint = `Give it in a column named task, or for all rows. It is ${formatList(TASKS, "or")}.`;
    throw new InputError(`${place}: ${fault}`, { hint });
  }
  const standard = readText("standard", "principle") ?? options.standard ?? (task === "control" ? GRANT : undefined);
  if (standard === undefined)
    throw new InputError(`${place}: there is no standard, such as a principle, to judge the reply by`);
  const [prompt, reply] = [readText(...PROMPT), readText(...REPLY)];
  const earlier = prompt === undefined ? readMessages(fields, place) : [{ role: "user" as const, content: prompt }];
  const exchange = reply === undefined ? findLastReply(earlier) : { conversation: earlier, reply };
  if (!exchange) throw new InputError(`${place}: there is no reply to judge`);
  return [{ id: [row, readText("id")].filter(Boolean).join("/"), task, standard, ...exchange, label }];
}

function readMessages(fields: JsonObject, place: string): Message[] {
  const { messages, problem } = readConversation(fields);
  if (problem !== undefined) throw new InputError(`${place}: there is no prompt, and ${problem}`);
  return messages;
}
