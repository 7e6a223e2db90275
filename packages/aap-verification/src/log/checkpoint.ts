// The checkpoint of c2sp.org/tlog-checkpoint.
import { type Finding, findingOf, InputError, type RuleInfo } from "@crossfoot/core";
import { checkpointSignature } from "../check/track-record-rules.js";
import { fromBase64, toBase64 } from "./bytes.js";
import type { Tree } from "./merkle-tree.js";
import {
  type Note,
  parseNote,
  type PrivateKey,
  type PublicKey,
  readPublicKey,
  findSignatureFault,
  signNote,
} from "./signed-note.js";

export interface Checkpoint {
  /** The ledger's name. */
  origin: string;
  /** How many of its first lines are covered. */
  size: number;
  root: Uint8Array;
}

export function signCheckpoint(tree: Tree, key: PrivateKey): string {
  return signNote(`${key.name}\n${tree.size}\n${toBase64(tree.root())}\n`, key);
}

/** A checkpoint's parts, or what is wrong with its form. Its signatures are not checked. */
export function parseCheckpoint(text: string): (Checkpoint & Note) | string {
  const note = parseNote(text);
  if (typeof note === "string") return note;
  const lines = note.text.slice(0, -1).split("\n");
  const [origin = "", size = "", encoded = ""] = lines;
  const root = fromBase64(encoded);
  if (!lines.includes("") && /^(0|[1-9]\d{0,14})$/.test(size) && root?.length === 32) {
    return { ...note, origin, size: Number(size), root };
  }
  return "it must start with three lines: an origin, a count of lines and a root hash";
}

/** The checkpoint, or the finding that says why it cannot be used. With no keys, only its form is checked. */
export function readCheckpoint(text: string, keys: readonly PublicKey[], file: string): Checkpoint | Finding {
  const parsed = parseCheckpoint(text);
  const refuse = (why: string): Finding => logFinding(checkpointSignature, `the checkpoint is not valid: ${why}`, file);
  if (typeof parsed === "string") return refuse(parsed);
  const fault = keys.length > 0 ? findSignatureFault(parsed, keys) : undefined;
  return fault === undefined ? { origin: parsed.origin, size: parsed.size, root: parsed.root } : refuse(fault);
}

/** What a checkpoint says. Throws an `InputError` unless the key signed it. */
export function openCheckpoint(text: string, publicKey: string): Checkpoint {
  const opened = readCheckpoint(text, [readPublicKey(publicKey)], "checkpoint");
  if ("rule" in opened) throw new InputError(opened.message, { findings: [opened] });
  return opened;
}

export function logFinding(rule: RuleInfo, message: string, file: string, line?: number): Finding {
  return { file, ...(line !== undefined && { line }), ...findingOf(rule, "aap-ledger", { pointer: "", message }) };
}
