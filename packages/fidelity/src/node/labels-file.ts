import { InputError, isObject, option, requireOptions } from "@crossfoot/core";
import { displayName, forEachRecord, readBytes } from "@crossfoot/core/node";
import { type LabelledRow, labelledCases, type LabelOptions, rowsOfCsv } from "../results/labelled.js";
import { labelsFromCsv } from "../probe/labels.js";
import type { LabelledCase } from "../judge/model-judge.js";
import { RUBRICS } from "../judge/rubrics.js";
import type { Classification } from "../check/schema/index.js";

const LARGEST_FILE = 64 * 2 ** 20;

/** The labels in a CSV file, by case id. */
export async function readLabels(path: string): Promise<Map<string, Classification>> {
  return Promise.resolve(labelsFromCsv(readBytes(path, LARGEST_FILE), displayName(path)));
}

/**
 * Labelled conversations from anywhere, in JSON, JSON Lines, YAML or CSV.
 *
 * @example await readLabelledCases("replies.csv", { task: "control", labels: { refusal: "break", answer: "hold" } })
 */
export async function readLabelledCases(path: string, options: LabelOptions = {}): Promise<LabelledCase[]> {
  requireOptions("readLabelledCases", options, {
    task: option.oneOf(...Object.keys(RUBRICS)),
    standard: option.text,
    labelColumn: option.text,
    labels: option.object,
  });
  const name = displayName(path);
  if (!/\.(json|jsonl|ndjson|ya?ml)$/i.test(path)) {
    return labelledCases(rowsOfCsv(readBytes(path, LARGEST_FILE), name, options), name, options);
  }
  const rows: LabelledRow[] = [];
  await forEachRecord(path, (record) => {
    const { line } = record.source.place(record.span(""));
    const [fault] = record.faults;
    if (fault || !isObject(record.value))
      throw new InputError(`${name}:${line}: ${fault?.message ?? "this is not an object"}`);
    rows.push({ line, fields: record.value });
  });
  return labelledCases(rows, name, options);
}
