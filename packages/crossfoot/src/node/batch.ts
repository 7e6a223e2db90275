import type { Finding } from "@crossfoot/core";
import { BulkReader, bulkRecordsOf, checkSource, type Piece, type TextOptions } from "@crossfoot/core/read";

import { kinds } from "../standards.js";

/** One for each thread, so that what it has learnt serves every piece and file. */
const bulkReader = /* @__PURE__ */ new BulkReader(kinds);

/** What checking one piece gives. Plain data, so that it can come from another thread. */
export interface Batch {
  findings: Finding[];
  /** Records by kind, in the order first met. */
  counts: Map<string, number>;
}

/** `onFull` takes findings as they pile up, which a large document needs; without it they stay in the batch. */
export async function checkPiece(
  piece: Piece,
  options: TextOptions,
  onFull?: (findings: Finding[]) => void,
): Promise<Batch> {
  const findings: Finding[] = [];
  const counts = new Map<string, number>();
  for (const record of await bulkRecordsOf(piece, bulkReader)) {
    const result = checkSource(record, options);
    if (record.value !== undefined) counts.set(result.kind, (counts.get(result.kind) ?? 0) + 1);
    for (const finding of result.findings) findings.push(finding);
    if (onFull && findings.length > 1000) onFull(findings.splice(0));
  }
  return { findings, counts };
}
