import { decodeLoosely } from "@crossfoot/core/text";
import { countOf, type Finding, InputError, isObject, option, parseJson, requireOptions } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { rewrittenLedger } from "../check/track-record-rules.js";
import type { Order } from "../ledger/ledger.js";
import { type Content, isBlank, type NamedFile, splitLines, sameBytes } from "./bytes.js";
import { readCheckpoint, type Checkpoint, logFinding, signCheckpoint } from "./checkpoint.js";
import { Tree } from "./merkle-tree.js";
import { compareWithExport } from "./older-export.js";
import { type PrivateKey, type PublicKey, readPrivateKey, readPublicKey } from "./signed-note.js";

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
): LogCheck {
  const findings: Finding[] = [];
  const opened: NamedCheckpoint[] = [];
  for (const { name, content } of evidence.checkpoints) {
    const result = readCheckpoint(content, evidence.keys, name);
    if ("rule" in result) findings.push(result);
    else opened.push({ ...result, name });
  }
  const compared = compareRoots(ledger, opened);
  for (const old of evidence.previous) {
    const { findings: found, lines, records } = compareWithExport(ledger, old);
    if (found.length === 0 && records === 0) throw new InputError(`${old.name} is empty, so it shows nothing`);
    if (found.length === 0) compared.matches.push({ name: old.name, lines, records });
    findings.push(...found);
  }
  return {
    findings: [...findings, ...compared.findings],
    lines: compared.lines,
    covered: compared.matches.map(({ name, lines }) => ({ name, lines })),
    order: { records: compared.records, published: compared.matches.map(({ records }) => records) },
  };
}

interface RootsCompared {
  findings: Finding[];
  matches: { name: string; lines: number; records: number }[];
  lines: number;
  records: number;
}

/** Adds the ledger's lines to `tree`, as far as the checkpoints or `hashUpTo` ask, and compares the roots on the way. */
export function compareRoots(
  ledger: NamedFile,
  checkpoints: readonly NamedCheckpoint[],
  tree = new Tree(),
  hashUpTo = 0,
): RootsCompared {
  const waiting = checkpoints.toSorted((a, b) => b.size - a.size);
  const compared: RootsCompared = { findings: [], matches: [], lines: 0, records: 0 };
  const refuse = (message: string): number => compared.findings.push(logFinding(rewrittenLedger, message, ledger.name));
  const compare = (): void => {
    for (let next = waiting.at(-1); next?.size === compared.lines; waiting.pop(), next = waiting.at(-1)) {
      if (sameBytes(next.root, tree.root()))
        compared.matches.push({ name: next.name, lines: next.size, records: compared.records });
      else
        refuse(
          `the first ${countOf(next.size, "line")} are not those that ${next.name} signs: a line was changed, removed, inserted or moved`,
        );
    }
  };
  compare();
  for (const line of splitLines(ledger.content)) {
    if (waiting.length > 0 || compared.lines < hashUpTo) tree.add(line);
    compared.lines++;
    if (!isBlank(line)) compared.records++;
    compare();
  }
  for (const { name, size } of waiting) {
    refuse(
      `${name} signs ${countOf(size, "line")}, and the ledger has only ${grouped(compared.lines)}: lines were removed, or this is an older copy`,
    );
  }
  return compared;
}

/**
 * Signs all the lines of a ledger. Pass the last checkpoint that the key signed: it throws an `InputError` unless the
 * ledger extends it, since two checkpoints that disagree prove that their signer rewrote the ledger.
 */
export function checkpointOf(ledger: string | Uint8Array, options: { privateKey: string; last?: string }): string {
  requireOptions("checkpointOf", options, { privateKey: option.required(option.text), last: option.text });
  const earlier = options.last === undefined ? [] : [{ name: "the last checkpoint", content: options.last }];
  return signLedger({ name: "the ledger", content: ledger }, readPrivateKey(options.privateKey), earlier);
}

export function signLedger(ledger: NamedFile, key: PrivateKey, earlier: readonly NamedFile<string>[]): string {
  const keys = [readPublicKey(key.publicKey)];
  const opened: NamedCheckpoint[] = [];
  for (const { name, content } of earlier) {
    const result = readCheckpoint(content, keys, name);
    if ("rule" in result) {
      const message = `${name} is not a checkpoint by this key, so nothing was signed or replaced`;
      throw new InputError(message, { reason: "would-overwrite", findings: [result] });
    }
    opened.push({ ...result, name });
  }
  requireWholeLines(ledger.name, ledger.content);
  const tree = new Tree();
  const { findings } = compareRoots(ledger, opened, tree, Infinity);
  if (findings.length === 0) return signCheckpoint(tree, key);
  const hint = "Restore the lines that were signed. A different ledger needs a key of its own.";
  throw new InputError(`${ledger.name} does not extend its last checkpoint, so it was not signed`, {
    reason: "conflict",
    findings,
    hint,
  });
}

/** The first line shows a file that is not JSON Lines, and the last one a write that was cut off and will be undone. */
function requireWholeLines(name: string, content: Content): void {
  let first: Uint8Array | undefined;
  let last: Uint8Array | undefined;
  for (const line of splitLines(content)) if (!isBlank(line)) [first, last] = [first ?? line, line];
  if (!first || !last) throw new InputError(`${name} holds no records to sign`);
  if (!isObject(parseJson(decodeLoosely(first))))
    throw new InputError(`${name} is not UTF-8 JSON Lines, with one whole record on each line`);
  if (!isObject(parseJson(decodeLoosely(last)))) {
    const hint = "If a writer was killed, the next `aap declare` or `aap settle` removes the half line.";
    throw new InputError(`the last line of ${name} is not a whole record, so it was not signed`, { hint });
  }
}
