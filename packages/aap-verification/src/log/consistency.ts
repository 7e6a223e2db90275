// Holds a ledger against its checkpoints and older exports.
import {
  formatCount,
  type Finding,
  InputError,
  isObject,
  option,
  optionError,
  type OptionsOf,
  parseJson,
  requireOptions,
  show,
} from "@crossfoot/core";
import { decodeLoosely } from "@crossfoot/core/text";
import { equalBytes } from "@noble/curves/utils.js";
import { RULES } from "../check/ledger-rules.js";
import type { Order } from "../check/schema/index.js";
import { fingerprint } from "../ledger/fingerprint.js";
import { isBlank, type NamedFile, splitLines } from "./lines.js";
import { compareRoots, type Cover, readCheckpoints, reportFile } from "./checkpoint.js";
import { readPublicKey } from "./signed-note.js";

const file = option.is(
  "an object with a name and content",
  (one) => isObject(one) && "name" in one && "content" in one,
);

const EVIDENCE = {
  checkpoints: option.listOf(option.typed<NamedFile<string>>(file)),
  /** The checkpoints' signer. It proves something only if it did not come with the ledger. */
  publicKey: option.text,
  /** Older exports of the ledger. */
  previous: option.listOf(option.typed<NamedFile>(file)),
};

export type LogEvidence = OptionsOf<typeof EVIDENCE>;

export interface LogCheck {
  /** All are errors. */
  findings: Finding[];
  lines: number;
  /** Each checkpoint or export that the ledger extends, and how many of its first lines that covers. */
  covered: { name: string; lines: number }[];
  /** For the audit of the ledger's records. */
  order: Order;
}

const NAMED_AT_MOST = 50;

/**
 * Checks that a ledger still starts with the lines that its checkpoints and older exports cover.
 *
 * @example
 * const checkpoints = [{ name: "march.checkpoint", content: checkpoint }];
 * const { findings } = checkLog({ name: "ledger.jsonl", content: bytes }, { checkpoints, publicKey });
 */
export function checkLog(ledger: NamedFile, evidence: LogEvidence): LogCheck {
  requireOptions("checkLog", evidence, EVIDENCE);
  const { checkpoints = [], publicKey, previous = [] } = evidence;
  if (checkpoints.length > 0 && publicKey === undefined)
    throw optionError("a checkpoint needs its signer's public key");
  if (checkpoints.length === 0 && publicKey !== undefined)
    throw optionError("a public key needs a checkpoint to check");
  const findings: Finding[] = [];
  const opened = readCheckpoints(checkpoints, publicKey === undefined ? [] : [readPublicKey(publicKey)], findings);
  const { covers, lines, records, findings: breaks } = compareRoots(ledger, opened);
  for (const old of previous) {
    const cover = compareWithExport(ledger, old, findings);
    if (cover?.records === 0) throw new InputError(`${old.name} is empty, so it shows nothing`);
    if (cover) covers.push(cover);
  }
  return {
    findings: [...findings, ...breaks],
    lines,
    covered: covers.map(({ name, lines }) => ({ name, lines })),
    order: { records, published: covers.map((cover) => cover.records) },
  };
}

/** What an older export covers, if the ledger extends it. Otherwise `findings` gets the differences. */
export function compareWithExport(ledger: NamedFile, previous: NamedFile, findings: Finding[]): Cover | undefined {
  const [current, cover] = [splitLines(ledger.content), { name: previous.name, lines: 0, records: 0 }];
  try {
    for (const old of splitLines(previous.content)) {
      const { value } = current.next();
      if (!value || !equalBytes(old, value)) {
        findings.push(...listDifferences(ledger, previous, cover.lines));
        return undefined;
      }
      cover.lines++;
      if (!isBlank(old)) cover.records++;
    }
    return cover;
  } finally {
    current.return();
  }
}

/** Names each record that is gone or changed. If there is none, a line was inserted or moved. */
function listDifferences(ledger: NamedFile, previous: NamedFile, same: number): Finding[] {
  const now = new Map(readRecordsAfter(ledger, same));
  const findings: Finding[] = [];
  const report = (message: string, { name }: NamedFile, line?: number): number =>
    findings.push(reportFile(RULES.rewrittenLedger, message, name, line));
  const counts = { missing: 0, changed: 0 };
  for (const [name, old] of readRecordsAfter(previous, same)) {
    const found = now.get(name);
    if (found?.content === old.content) continue;
    counts[found ? "changed" : "missing"]++;
    if (findings.length === NAMED_AT_MOST) continue;
    if (found) report(`${name} differs from line ${old.line} of ${previous.name}`, ledger, found.line);
    else report(`${name} is missing from ${ledger.name}`, previous, old.line);
  }
  const totals = `in all, ${formatCount(counts.missing, "record")} of ${previous.name} went missing and ${formatCount(counts.changed, "was", "were")} changed; the first ${NAMED_AT_MOST} are named`;
  if (counts.missing + counts.changed > findings.length) report(totals, ledger);
  const moved = `no record of ${previous.name} is missing, but this line differs from its line ${same + 1}: lines were inserted, moved or removed`;
  if (findings.length === 0) report(moved, ledger, same + 1);
  return findings;
}

function* readRecordsAfter(file: NamedFile, skipped: number): Generator<[string, { line: number; content: number }]> {
  let line = 0;
  for (const bytes of splitLines(file.content)) {
    if (++line <= skipped || isBlank(bytes)) continue;
    const text = decodeLoosely(bytes);
    yield [describeLine(text), { line, content: fingerprint(text) }];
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
