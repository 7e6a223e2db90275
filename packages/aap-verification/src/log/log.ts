import { countOf, type Finding, InputError, isObject, option, requireOptions } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import type { Order } from "../ledger/arrivals.js";
import { rewrittenLedger } from "../rules/log.js";
import { isBlank, linesOf, sameBytes } from "./bytes.js";
import { type Checkpoint, checkedCheckpoint, logFinding } from "./checkpoint.js";
import { type PublicKey, readPublicKey } from "./keys.js";
import { againstPrevious } from "./previous.js";
import { type Hash, Tree } from "./tree.js";

export interface NamedFile<T = string | Uint8Array | Iterable<Uint8Array>> {
  /** For findings. */
  name: string;
  /** An iterable of chunks must start afresh each time that it is iterated, so not a generator object. */
  content: T;
}

export interface LogEvidence {
  checkpoints?: readonly NamedFile<string>[];
  /** The checkpoints' signer. It proves something only if it did not come with the ledger. */
  publicKey?: string;
  /** Older exports of the ledger. */
  previous?: readonly NamedFile[];
}

export interface LogCheck {
  /** All are errors. */
  findings: Finding[];
  lines: number;
  /** Each checkpoint or export that the ledger extends, and how many of its first lines that covers. */
  covered: { name: string; lines: number }[];
  /** For the audit of the ledger's records. */
  order: Order;
}

export type NamedCheckpoint = Checkpoint & { name: string };

const files = option.listOf(
  option.is("an object with a name and content", (file) => isObject(file) && "name" in file && "content" in file),
);

/**
 * Checks that a ledger still starts with the lines that its checkpoints and older exports cover.
 *
 * @example
 * const checkpoints = [{ name: "march.checkpoint", content: checkpoint }];
 * const { findings } = checkLog({ name: "ledger.jsonl", content: bytes }, { checkpoints, publicKey });
 */
export function checkLog(ledger: NamedFile, evidence: LogEvidence): LogCheck {
  requireOptions("checkLog", evidence, { checkpoints: files, publicKey: option.text, previous: files });
  const { checkpoints = [], publicKey, previous = [] } = evidence;
  requireKeyWithCheckpoints(checkpoints.length, publicKey);
  return checkAgainst(ledger, {
    checkpoints,
    previous,
    keys: publicKey === undefined ? [] : [readPublicKey(publicKey)],
  });
}

export function requireKeyWithCheckpoints(checkpoints: number, publicKey: string | undefined): void {
  if (checkpoints > 0 === (publicKey !== undefined)) return;
  const message =
    publicKey === undefined ? "a checkpoint needs its signer's public key" : "a public key needs a checkpoint to check";
  throw new InputError(message, { reason: "invalid-option" });
}

export function checkAgainst(
  ledger: NamedFile,
  evidence: Required<Omit<LogEvidence, "publicKey">> & { keys: readonly PublicKey[] },
  hash?: Hash,
): LogCheck {
  const findings: Finding[] = [];
  const opened: NamedCheckpoint[] = [];
  for (const { name, content } of evidence.checkpoints) {
    const result = checkedCheckpoint(content, evidence.keys, name);
    if ("rule" in result) findings.push(result);
    else opened.push({ ...result, name });
  }
  const walked = walk(ledger, opened, new Tree(hash));
  for (const old of evidence.previous) {
    const { findings: found, lines, records } = againstPrevious(ledger, old);
    if (found.length === 0 && records === 0) throw new InputError(`${old.name} is empty, so it shows nothing`);
    if (found.length === 0) walked.matches.push({ name: old.name, lines, records });
    findings.push(...found);
  }
  return {
    findings: [...findings, ...walked.findings],
    lines: walked.lines,
    covered: walked.matches.map(({ name, lines }) => ({ name, lines })),
    order: { records: walked.records, published: walked.matches.map(({ records }) => records) },
  };
}

interface Walked {
  findings: Finding[];
  matches: { name: string; lines: number; records: number }[];
  lines: number;
  records: number;
}

/** Adds the ledger's lines to `tree`, as far as the checkpoints or `hashUpTo` ask, and compares the roots on the way. */
export function walk(ledger: NamedFile, checkpoints: readonly NamedCheckpoint[], tree: Tree, hashUpTo = 0): Walked {
  const waiting = checkpoints.toSorted((a, b) => b.size - a.size);
  const walked: Walked = { findings: [], matches: [], lines: 0, records: 0 };
  const refuse = (message: string): number => walked.findings.push(logFinding(rewrittenLedger, message, ledger.name));
  const compare = (): void => {
    for (let next = waiting.at(-1); next?.size === walked.lines; waiting.pop(), next = waiting.at(-1)) {
      if (sameBytes(next.root, tree.root()))
        walked.matches.push({ name: next.name, lines: next.size, records: walked.records });
      else
        refuse(
          `the first ${countOf(next.size, "line")} are not those that ${next.name} signs: a line was changed, removed, inserted or moved`,
        );
    }
  };
  compare();
  for (const line of linesOf(ledger.content)) {
    if (waiting.length > 0 || walked.lines < hashUpTo) tree.add(line);
    walked.lines++;
    if (!isBlank(line)) walked.records++;
    compare();
  }
  for (const { name, size } of waiting) {
    refuse(
      `${name} signs ${countOf(size, "line")}, and the ledger has only ${grouped(walked.lines)}: lines were removed, or this is an older copy`,
    );
  }
  return walked;
}
