import { isArray, isObject, type JsonObject, formatList, pointerTo, show } from "@crossfoot/core";
import {
  BadRow,
  type Draft,
  type DraftSpan,
  findKey,
  readEach,
  type ReadOptions,
  readSpan,
  readText,
  readWord,
  requireObject,
  unpack,
} from "./row.js";

/** `completions` before version 1.0. */
const ANNOTATIONS = ["annotations", "completions"];
/** What the short exports add to a task's own fields. */
const BOOKKEEPING = ["id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"];

export function isLabelStudio(row: JsonObject): boolean {
  return isWholeTask(row) || "annotation_id" in row || Object.values(row).some(holdsRegions);
}

/** Reads the exports JSON, JSON-MIN, CSV and TSV. */
export function readLabelStudio(row: JsonObject, { textField }: ReadOptions): Draft | undefined {
  return isWholeTask(row) ? readTask(row, textField) : readShort(row, textField);
}

function isWholeTask(row: JsonObject): boolean {
  return isObject(row.data) && findKey(row, [...ANNOTATIONS, "predictions"]) !== undefined;
}

/** A model's predictions, drafts and skipped annotations are not labels. */
function readTask(task: JsonObject, textField?: string): Draft | undefined {
  const key = findKey(task, ANNOTATIONS) ?? "annotations";
  const finished = readEach(task[key] ?? [], `/${key}`, (item, pointer) => {
    const annotation = requireObject(item, pointer);
    return annotation.was_cancelled === true || annotation.skipped === true ? [] : [{ annotation, pointer }];
  });
  if (finished.length === 0) return undefined;
  const truths = finished.filter(({ annotation }) => annotation.ground_truth === true);
  const targets = new Set<unknown>();
  const spans = (truths.length > 0 ? truths : finished).flatMap(({ annotation, pointer }) =>
    readEach(annotation.result, `${pointer}/result`, (item, at) => {
      const result = requireObject(item, at);
      const found = readRegion(result.value, `${at}/value`);
      if (found.length > 0) targets.add(result.to_name);
      return found;
    }),
  );
  if (targets.size > 1) throw new BadRow(`/${key}`, "the task has labels in several texts, and a request has one");
  const data = requireObject(task.data, "/data");
  const named = [...targets].find((name): name is string => typeof name === "string" && Object.hasOwn(data, name));
  const text = readText(data, [textField ?? named ?? chooseTextKey(data, Object.keys(data), "/data")], "/data");
  return { text, spans, id: readWord(task, ["id"]) };
}

/** One row for each annotation, with a field for each control of the labelling form. */
function readShort(row: JsonObject, textField?: string): Draft | undefined {
  const labelled = Object.keys(row).filter((key) => key !== textField && holdsRegions(row[key]));
  if (labelled.length === 0 && readWord(row, ["annotation_id"]) === undefined) return undefined;
  const others = Object.keys(row).filter((key) => !labelled.includes(key) && !BOOKKEEPING.includes(key));
  const id = readWord(row, ["id"]);
  return {
    text: readText(row, [textField ?? chooseTextKey(row, others, "")]),
    spans: labelled.flatMap((key) => readEach(row[key], pointerTo("", key), readRegion)),
    id,
    task: id,
  };
}

/** A cell that is cut short counts too, so that it is reported and its row is not taken for benign. */
function holdsRegions(field: unknown): boolean {
  if (typeof field === "string" && !/^\s*\[\s*\{/.test(field)) return false;
  const list = unpack(field);
  if (typeof list === "string") return /["']start["']/.test(list);
  return isArray(list) && list.some((item) => isObject(item) && "start" in item && hasLabels(item));
}

function hasLabels(region: JsonObject): boolean {
  return Object.keys(region).some((key) => key.endsWith("labels") || key === "taxonomy");
}

/** Choices, ratings, notes and relations mark no text. */
function readRegion(region: unknown, pointer: string): DraftSpan[] {
  if (!isObject(region) || !("start" in region) || !hasLabels(region)) return [];
  if (isArray(region.labels) && !("startOffset" in region)) return readSpan(region, pointer);
  throw new BadRow(pointer, "only Labels on a Text can be imported, not labels on HTML or paragraphs, or a taxonomy");
}

function chooseTextKey(fields: JsonObject, keys: readonly string[], pointer: string): string {
  const strings = keys.filter((key) => typeof fields[key] === "string" && fields[key] !== "");
  const key = keys.includes("text") ? "text" : strings.length === 1 ? strings[0] : undefined;
  if (key !== undefined) return key;
  const choice = strings.length > 0 ? `could be ${formatList(strings.map(show), "or")}` : "is missing";
  throw new BadRow(pointer, `the text ${choice}; name its field with --text-field`);
}
