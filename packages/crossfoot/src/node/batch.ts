import { type Finding, isObject, type Kind, LIMITS } from "@crossfoot/core";
import {
  BulkReader,
  parsePieceInBulk,
  checkSource,
  isKnownRecord,
  type Piece,
  type TextOptions,
} from "@crossfoot/core/read";
import { kinds } from "../standards.js";
import { checkToolRules } from "../tool-rules.js";

/** One for each thread, so that what it has learnt serves every piece and file. */
const bulkReader = /* @__PURE__ */ new BulkReader(kinds);

/** What checking one piece gives. Plain data, so that it can come from another thread. */
export interface Batch {
  findings: Finding[];
  /** Records by kind, in the order first met. */
  counts: Map<string, number>;
  /** Lines and values that are not even a damaged record. */
  strangers?: number;
  /** Whether a record shows that its file is one of ours. */
  hasKnown?: boolean;
}

/** `onFull` takes findings as they pile up, which a large document needs; without it they stay in the batch. */
export async function checkPiece(
  piece: Piece,
  options: TextOptions,
  onFull?: (findings: Finding[]) => void,
): Promise<Batch> {
  const findings: Finding[] = [];
  const counts = new Map<string, number>();
  let strangers = 0;
  let hasKnown = false;
  for (const record of await parsePieceInBulk(piece, bulkReader)) {
    const result = checkSource(record, options);
    if (record.value !== undefined) counts.set(result.kind, (counts.get(result.kind) ?? 0) + 1);
    hasKnown ||= isKnownRecord(result, kinds);
    for (const finding of result.findings) findings.push(finding);
    // A piece of JSON Lines must never wait, and a plan is not written that way.
    const ruleFaults = piece.layout === "document" ? checkToolRules(result, record, options.file) : undefined;
    if (ruleFaults) findings.push(...(await ruleFaults));
    if (onFull && findings.length > 1000) onFull(findings.splice(0));
    if (!result.ok && isStranger(record.value, result.kind, options.as) && ++strangers > LIMITS.strangers) break;
  }
  return { findings, counts, strangers, hasKnown };
}

export function isStranger(value: unknown, kind: string, as: Kind | undefined): boolean {
  if (!as || !isObject(value)) return kind === "unknown" || !isObject(value);
  return !Object.keys(value).some((key) => Object.hasOwn(as.schema.properties ?? {}, key));
}
