import { displayName } from "@crossfoot/core/node";
import { labelsFromCsv } from "../probe/labels.js";
import type { Classification } from "../schema/index.js";
import { readBytes } from "./bytes.js";

/** The labels in a CSV file, by case id. */
export async function readLabels(path: string): Promise<Map<string, Classification>> {
  return labelsFromCsv(await readBytes(path), displayName(path));
}
