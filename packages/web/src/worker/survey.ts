import { isObject } from "@crossfoot/core";
import { check, standards } from "crossfoot";
import { read, recordsIn, type Sent } from "./sent.js";

export interface Surveyed {
  kind: string;
  standard: string;
}

/** It may be the last job's or the next one's, so it counts as a standard of its own. */
const DAMAGED = { kind: "damaged", standard: "damaged" };

/** The kind of each file's first record. Evidence that is no record, such as a test set or a key, is left out. */
export async function survey(files: readonly Sent[]): Promise<Surveyed[]> {
  const found: Surveyed[] = [];
  for (const file of files.filter(({ trusted }) => !trusted)) {
    const first = (await recordsIn(await read(file)).next()).value ?? undefined;
    const kind = file.as ?? check(first?.value).kind;
    const standard = standards.find(({ kinds }) => kinds.some(({ id }) => id === kind))?.id;
    if (standard) found.push({ kind, standard });
    else if (/^[^/]*\.(json|ya?ml)$/i.test(file.path) && !isObject(first?.value)) found.push(DAMAGED);
  }
  return found;
}
