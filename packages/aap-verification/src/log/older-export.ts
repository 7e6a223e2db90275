import { countOf, type Finding, isObject, parseJson, show } from "@crossfoot/core";
import { decodeLoosely } from "@crossfoot/core/text";
import { rewrittenLedger } from "../check/track-record-rules.js";
import { fingerprint } from "../ledger/fingerprint.js";
import { isBlank, type NamedFile, sameBytes, splitLines } from "./bytes.js";
import { logFinding } from "./checkpoint.js";

const NAMED_AT_MOST = 50;

interface Line {
  number: number;
  content: number;
}

/** Holds a ledger against an older export of it. `records` counts the export's, and is for a ledger that extends it. */
export function compareWithExport(
  ledger: NamedFile,
  previous: NamedFile,
): { findings: Finding[]; lines: number; records: number } {
  const current = splitLines(ledger.content);
  let [lines, records] = [0, 0];
  try {
    for (const old of splitLines(previous.content)) {
      const { value } = current.next();
      if (!value || !sameBytes(old, value))
        return { findings: listDifferences(ledger, previous, lines), lines, records };
      lines++;
      if (!isBlank(old)) records++;
    }
  } finally {
    current.return();
  }
  return { findings: [], lines, records };
}

/** Names each record that is gone or changed. If there is none, a line was inserted or moved. */
function listDifferences(ledger: NamedFile, previous: NamedFile, same: number): Finding[] {
  const now = new Map(readRecordsAfter(ledger, same));
  const findings: Finding[] = [];
  const counts = { missing: 0, changed: 0 };
  for (const [name, old] of readRecordsAfter(previous, same)) {
    const found = now.get(name);
    if (found?.content === old.content) continue;
    counts[found ? "changed" : "missing"]++;
    if (findings.length === NAMED_AT_MOST) continue;
    findings.push(
      found
        ? logFinding(
            rewrittenLedger,
            `${name} differs from line ${old.number} of ${previous.name}`,
            ledger.name,
            found.number,
          )
        : logFinding(rewrittenLedger, `${name} is missing from ${ledger.name}`, previous.name, old.number),
    );
  }
  if (counts.missing + counts.changed > findings.length) {
    const message = `in all, ${countOf(counts.missing, "record")} of ${previous.name} went missing and ${countOf(counts.changed, "was", "were")} changed; the first ${NAMED_AT_MOST} are named`;
    findings.push(logFinding(rewrittenLedger, message, ledger.name));
  }
  const message = `no record of ${previous.name} is missing, but this line differs from its line ${same + 1}: lines were inserted, moved or removed`;
  return findings.length > 0 ? findings : [logFinding(rewrittenLedger, message, ledger.name, same + 1)];
}

function* readRecordsAfter({ content }: NamedFile, skipped: number): Generator<[name: string, line: Line], void> {
  let number = 0;
  for (const line of splitLines(content)) {
    if (++number <= skipped || isBlank(line)) continue;
    const text = decodeLoosely(line);
    yield [describeLine(text), { number, content: fingerprint(text) }];
  }
}

function describeLine(text: string): string {
  const record = parseJson(text);
  if (!isObject(record)) return `the line ${show(text)}`;
  const { verification_id, contract_id, agent_id, version, computed_at } = record;
  if (verification_id !== undefined) return `verification ${show(verification_id)}`;
  if (contract_id !== undefined) return `contract ${show(contract_id)}`;
  if (computed_at !== undefined) return `the reputation of ${show(agent_id)} at ${show(computed_at)}`;
  return `the identity of ${show(agent_id)} at version ${show(version)}`;
}
