import { type Finding, InputError } from "@crossfoot/core";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { checkSource, type SourceRecord } from "@crossfoot/core/read";
import { standard } from "../index.js";
import { outcomeKind } from "../settle/outcome-kind.js";
import { isContract } from "./ledger-view.js";

const OUTCOME_HINT = 'An outcome is like {"predicted_value": true, "actual_value": false, "realized_risk": "low"}.';

function unusable(message: string, findings: readonly Finding[], hint?: string): InputError {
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
export async function readContracts(path: string): Promise<object[]> {
  const file = displayName(path);
  const records: object[] = [];
  await forEachRecord(path, (record) => {
    const { ok, value, findings } = checkSource(record, { kinds: standard.kinds, file });
    if (!ok) throw unusable(`${file} has errors, so nothing was settled`, findings);
    records.push(value as object);
  });
  if (!records.some(isContract)) throw new InputError(`${file} holds no AAP contract`);
  return records;
}
