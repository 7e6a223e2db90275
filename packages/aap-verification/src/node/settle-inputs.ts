import { existsSync, lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Finding, InputError } from "@crossfoot/core";
import { displayName, fileError, forEachRecord } from "@crossfoot/core/node";
import { checkSource, type SourceRecord } from "@crossfoot/core/read";
import { standard } from "../index.js";
import { outcomeKind } from "../settle/outcome-kind.js";

const OUTCOME_HINT = 'An outcome is like {"predicted_value": true, "actual_value": false, "realized_risk": "low"}.';

export function unusable(message: string, findings: readonly Finding[], hint?: string): InputError {
  return new InputError(message, { findings: findings.filter(({ severity }) => severity === "error"), hint });
}

/** With their places, since an outcome may be refused later. */
export async function readOutcomes(path: string): Promise<SourceRecord[]> {
  const file = displayName(path);
  const records: SourceRecord[] = [];
  await forEachRecord(path, (record) => {
    const { ok, findings } = checkSource(record, { kinds: [], as: outcomeKind, file });
    if (!ok) throw unusable(`${file} is not a usable outcome`, findings, OUTCOME_HINT);
    records.push(record);
  });
  if (records.length === 0) throw new InputError(`${file} holds no outcome`, { hint: OUTCOME_HINT });
  return records;
}

/** Other AAP records may stand among the contracts; verifications are then history. */
export async function readContracts(path: string): Promise<{ kind: string; value: unknown }[]> {
  const file = displayName(path);
  const records: { kind: string; value: unknown }[] = [];
  await forEachRecord(path, (record) => {
    const { ok, kind, value, findings } = checkSource(record, { kinds: standard.kinds, file });
    if (!ok) throw unusable(`${file} has errors, so nothing was settled`, findings);
    records.push({ kind, value });
  });
  if (!records.some(({ kind }) => kind === "aap-contract")) throw new InputError(`${file} holds no AAP contract`);
  return records;
}

/** The ledger's one real path, so that writers who name it by different links take the same lock. */
export function resolveLedger(path: string): string {
  try {
    if (path === "-") throw new InputError("the ledger must be a file, not standard input or output");
    if (!existsSync(path) && !lstatSync(path, { throwIfNoEntry: false })) {
      mkdirSync(dirname(path), { recursive: true });
      return join(realpathSync(dirname(path)), basename(path));
    }
    if (!statSync(path).isFile()) throw new InputError(`cannot append to ${path}: it is not a plain file`);
    return realpathSync(path);
  } catch (error) {
    throw fileError("append to", path, error);
  }
}
