// The checkpoint of c2sp.org/tlog-checkpoint.
import {
  formatCount,
  type Finding,
  findingOf,
  InputError,
  isObject,
  option,
  parseJson,
  requireOptions,
  type RuleInfo,
} from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { decodeLoosely } from "@crossfoot/core/text";
import { toBase64 } from "@exodus/bytes/base64.js";
import { equalBytes } from "@noble/curves/utils.js";
import { RULES } from "../check/ledger-rules.js";
import { isBlank, type NamedFile, parseBase64, splitLines } from "./lines.js";
import { Tree } from "./merkle-tree.js";
import {
  findSignatureFault,
  type Note,
  parseNote,
  type PrivateKey,
  type PublicKey,
  readPrivateKey,
  readPublicKey,
  signNote,
} from "./signed-note.js";

export interface Checkpoint {
  /** The ledger's name. */
  origin: string;
  /** How many of its first lines are covered. */
  size: number;
  root: Uint8Array;
}

export type NamedCheckpoint = Checkpoint & { name: string };

/** A checkpoint or an export that a ledger extends, and how many of its first lines and records that covers. */
export interface Cover {
  name: string;
  lines: number;
  records: number;
}

export function reportFile(rule: RuleInfo, message: string, file: string, line?: number): Finding {
  return { file, ...(line !== undefined && { line }), ...findingOf(rule, "aap-ledger", { pointer: "", message }) };
}

/** A checkpoint's parts, or what is wrong with its form. Its signatures are not checked. */
export function parseCheckpoint(text: string): (Checkpoint & Note) | string {
  const note = parseNote(text);
  if (typeof note === "string") return note;
  const lines = note.text.slice(0, -1).split("\n");
  const [origin = "", size = "", encoded = ""] = lines;
  const root = parseBase64(encoded);
  const isWhole = !lines.includes("") && /^(0|[1-9]\d{0,14})$/.test(size) && root?.length === 32;
  if (!isWhole) return "it must start with three lines: an origin, a count of lines and a root hash";
  return { ...note, origin, size: Number(size), root };
}

/** Those that can be used. `findings` gets why each other cannot. With no keys, only their form is checked. */
export function readCheckpoints(
  files: readonly NamedFile<string>[],
  keys: readonly PublicKey[],
  findings: Finding[],
): NamedCheckpoint[] {
  return files.flatMap(({ name, content }) => {
    const parsed = parseCheckpoint(content);
    const result = (typeof parsed !== "string" && keys.length > 0 && findSignatureFault(parsed, keys)) || parsed;
    if (typeof result !== "string") return { name, origin: result.origin, size: result.size, root: result.root };
    findings.push(reportFile(RULES.checkpointSignature, `the checkpoint is not valid: ${result}`, name));
    return [];
  });
}

/** What a checkpoint says. Throws an `InputError` unless the key signed it. */
export function openCheckpoint(text: string, publicKey: string): Checkpoint {
  const findings: Finding[] = [];
  const [opened] = readCheckpoints([{ name: "checkpoint", content: text }], [readPublicKey(publicKey)], findings);
  if (!opened) throw new InputError(findings[0]?.message ?? "", { findings });
  return { origin: opened.origin, size: opened.size, root: opened.root };
}

/** Compares the roots on one pass through the ledger. With `wholeTree`, it hashes even the lines that none covers. */
export function compareRoots(
  ledger: NamedFile,
  checkpoints: readonly NamedCheckpoint[],
  wholeTree?: Tree,
): { findings: Finding[]; covers: Cover[]; lines: number; records: number } {
  const [tree, waiting] = [wholeTree ?? new Tree(), checkpoints.toSorted((a, b) => b.size - a.size)];
  const [findings, covers]: [Finding[], Cover[]] = [[], []];
  const report = (fault: string): number => findings.push(reportFile(RULES.rewrittenLedger, fault, ledger.name));
  let [lines, records] = [0, 0];
  function compare(): void {
    for (let next = waiting.at(-1); next?.size === lines; waiting.pop(), next = waiting.at(-1)) {
      const fault = `the first ${formatCount(lines, "line")} are not those that ${next.name} signs: a line was changed, removed, inserted or moved`;
      if (equalBytes(next.root, tree.root())) covers.push({ name: next.name, lines, records });
      else report(fault);
    }
  }
  compare();
  for (const line of splitLines(ledger.content)) {
    if (wholeTree || waiting.length > 0) tree.add(line);
    lines++;
    if (!isBlank(line)) records++;
    compare();
  }
  for (const { name, size } of waiting) {
    const counts = `${name} signs ${formatCount(size, "line")}, and the ledger has only ${formatInteger(lines)}`;
    report(`${counts}: lines were removed, or this is an older copy`);
  }
  return { findings, covers, lines, records };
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
  const faults: Finding[] = [];
  const opened = readCheckpoints(earlier, [key.publicKey], faults);
  if (faults[0]) {
    const message = `${faults[0].file ?? ""} is not a checkpoint by this key, so nothing was signed or replaced`;
    throw new InputError(message, { reason: "would-overwrite", findings: faults });
  }
  requireWholeLines(ledger);
  const tree = new Tree();
  const { findings } = compareRoots(ledger, opened, tree);
  if (findings.length === 0) return signNote(`${key.name}\n${tree.size}\n${toBase64(tree.root())}\n`, key);
  const message = `${ledger.name} does not extend its last checkpoint, so it was not signed`;
  const hint = "Restore the lines that were signed. A different ledger needs a key of its own.";
  throw new InputError(message, { reason: "conflict", findings, hint });
}

/** The first line shows a file that is not JSON Lines, and the last one a write that was cut off and will be undone. */
function requireWholeLines({ name, content }: NamedFile): void {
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
