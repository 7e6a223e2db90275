import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import {
  amendError,
  type Finding,
  InputError,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
} from "@crossfoot/core";
import {
  createFile,
  withFileErrors,
  readBytes,
  readChunks,
  refuseToOverwrite,
  withLock,
  writeFileAtomic,
} from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import { omitUndefined } from "../check/kinds.js";
import type { NamedFile } from "../log/lines.js";
import { type Checkpoint, compareRoots, parseCheckpoint, readCheckpoints, signLedger } from "../log/checkpoint.js";
import { checkLog, type LogCheck } from "../log/consistency.js";
import { checkProofWith, createProof, type ProofCheck, PROVE_OPTIONS } from "../log/proof.js";
import { generateKeys, readPrivateKey, readPublicKey } from "../log/signed-note.js";
import { LEDGER_OPTIONS, WAIT_MS, withLedger } from "./ledger-writer.js";
import type { Stamped } from "./time-authority.js";

/** A proof holds one record. */
const LARGEST_NOTE = 16 * 1024 * 1024;
const path = option.required(option.path);

/** Writes `PREFIX.key`, which only its owner can read, and `PREFIX.pub`. It replaces neither, and leaves neither if it fails. */
export function writeKeys(
  name: string,
  prefix: string,
): { publicKey: string; privateFile: string; publicFile: string } {
  const { privateKey, publicKey } = generateKeys(name);
  const [privateFile, publicFile] = [`${prefix}.key`, `${prefix}.pub`];
  createFile(privateFile, `${privateKey}\n`, { mode: 0o600 });
  try {
    createFile(publicFile, `${publicKey}\n`);
  } catch (error) {
    rmSync(privateFile);
    throw error;
  }
  return { publicKey, privateFile, publicFile };
}

export const CHECKPOINT_OPTIONS = {
  ...LEDGER_OPTIONS,
  /** The file of the private key. */
  key: path,
  out: option.path,
  /** Where the last checkpoint that the key signed is kept. `KEY.last` by default. */
  state: option.path,
  /** The address of an RFC 3161 authority. Its stamp of the checkpoint is kept as `OUT.tsr`. */
  tsa: option.is<string>(
    "an address that starts with http:// or https://",
    (value) => /^https?:\/\//i.test(String(value)) && URL.canParse(String(value)),
    "text",
  ),
  /** Replace an `out` that is not an earlier checkpoint of this ledger, and get a new stamp though there is one. */
  force: option.flag,
};

type CheckpointOptions = OptionsOf<typeof CHECKPOINT_OPTIONS>;

export interface WrittenCheckpoint extends Checkpoint {
  text: string;
  /** The time that its stamp gives. */
  stampedAt?: number;
  /** Where the stamped checkpoint that `out` held is now. */
  earlierIn?: string;
}

/**
 * Signs a ledger. Nothing is signed unless the ledger extends the key's last checkpoint, and the one in `out` if there
 * is one. Nothing is written unless the stamp, if one is asked for, was got.
 */
export async function writeCheckpoint(ledger: string, options: CheckpointOptions): Promise<WrittenCheckpoint> {
  requireOptions("writeCheckpoint", options, CHECKPOINT_OPTIONS);
  const key = readPrivateKey(readNote(options.key).content, options.key);
  const { out, tsa, force, timeoutMs = WAIT_MS } = options;
  const { state = `${existsSync(options.key) ? realpathSync(options.key) : options.key}.last` } = options;
  if (tsa !== undefined && out === undefined)
    throw optionError("a time stamp is kept beside its checkpoint, so name a file for that");
  for (const output of out === undefined ? [state] : [state, out, `${out}.tsr`])
    refuseToOverwrite(output, [ledger, options.key]);
  const lines = openLedger(ledger);
  // The key's lock keeps two ledgers from being signed at once, and the ledger's keeps a half-written batch out.
  return withLock(state, timeoutMs, async () => {
    const kept = (out === undefined || force ? [state] : [state, out]).filter((file) => existsSync(file));
    const earlier = kept.map(readNote).filter(({ content }) => content !== "");
    const text = await withLedger(ledger, options, () => signLedger(lines, key, earlier));
    const { origin, size, root } = parseCheckpoint(text) as Checkpoint;
    const stamp = tsa === undefined || out === undefined ? undefined : await getStamp(tsa, text, out, options);
    writeFileAtomic(state, text);
    if (out === undefined) return { origin, size, root, text };
    try {
      const earlierIn = keepStamped(out, text);
      writeFileAtomic(out, text);
      if (stamp) writeFileAtomic(`${out}.tsr`, stamp.bytes);
      return omitUndefined({ origin, size, root, text, stampedAt: stamp?.time, earlierIn });
    } catch (error) {
      throw amendError(error, { done: [`signed the checkpoint and kept it in ${state}`] });
    }
  });
}

/** An earlier stamp of the same checkpoint proves more than a new one would. */
async function getStamp(tsa: string, text: string, out: string, options: CheckpointOptions): Promise<Stamped> {
  const [data, kept] = [Buffer.from(text), `${out}.tsr`];
  if (options.force || !existsSync(kept) || (existsSync(out) && readNote(out).content !== text))
    return (await import("./time-authority.js")).requestStamp(new URL(tsa), data, options.timeoutMs ?? WAIT_MS);
  const bytes = readBytes(kept, LARGEST_NOTE);
  const time = await (await import("../log/timestamp.js")).readReply(bytes, data);
  if (typeof time === "number") return { bytes, time };
  const hint = "Name another place, or add --force.";
  throw new InputError(`${kept} exists and holds something else`, { reason: "would-overwrite", hint });
}

/** A stamp can never be got again, so a stamped checkpoint that is about to be replaced moves to `OUT.LINES`. */
function keepStamped(out: string, text: string): string | undefined {
  const old = existsSync(out) && existsSync(`${out}.tsr`) ? readNote(out).content : text;
  if (old === text) return undefined;
  const parsed = parseCheckpoint(old);
  const stem = `${out}.${typeof parsed === "string" ? "old" : parsed.size}`;
  let name = stem;
  for (let copy = 2; existsSync(name) || existsSync(`${name}.tsr`); copy++) name = `${stem}-${copy}`;
  for (const end of ["", ".tsr"]) createFile(name + end, readBytes(out + end, LARGEST_NOTE));
  rmSync(`${out}.tsr`);
  return name;
}

const LOG_FILES = {
  checkpoints: option.listOf(option.path),
  publicKey: option.path,
  previous: option.listOf(option.path),
};

/** `checkLog` for files, which it reads a part at a time. */
export function checkLogFiles(ledger: string, files: OptionsOf<typeof LOG_FILES>): LogCheck {
  requireOptions("checkLogFiles", files, LOG_FILES);
  const publicKey = files.publicKey && readNote(files.publicKey).content;
  // So that a fault names the key's file.
  if (publicKey !== undefined) readPublicKey(publicKey, files.publicKey);
  const [checkpoints, previous] = [files.checkpoints?.map(readNote), files.previous?.map(openLedger)];
  return checkLog(openLedger(ledger), { checkpoints, publicKey, previous });
}

/**
 * Findings if a ledger does not extend the checkpoint that has its name, such as `NAME.checkpoint` beside `NAME.jsonl`.
 * Nothing in the ledger itself shows that its last calls were deleted. The signature is not checked.
 */
export function checkAgainstOwnCheckpoint(ledger: string): Finding[] {
  const names = [`${ledger}.checkpoint`, ledger.replace(/\.(jsonl|ndjson)$/i, ".checkpoint")];
  const findings: Finding[] = [];
  const notes = names.filter((name) => name !== ledger && existsSync(name)).map(readNote);
  const opened = readCheckpoints(notes, [], findings);
  return opened.length > 0 ? [...findings, ...compareRoots(openLedger(ledger), opened).findings] : findings;
}

/** `proveRecord` for files. */
export function proveRecordIn(ledger: string, options: { id: string; checkpoint: string }): string {
  requireOptions("proveRecordIn", options, PROVE_OPTIONS);
  return createProof(openLedger(ledger), options.id, readNote(options.checkpoint));
}

/** `checkProof` for files. */
export function checkProofFile(proof: string, options: { publicKey: string }): ProofCheck {
  requireOptions("checkProofFile", options, { publicKey: path });
  const key = readPublicKey(readNote(options.publicKey).content, options.publicKey);
  return checkProofWith(readNote(proof).content, [key], proof);
}

function readNote(name: string): NamedFile<string> {
  return { name, content: decodeText(readBytes(name, LARGEST_NOTE)) };
}

function openLedger(name: string): NamedFile {
  // It is read more than once, which a pipe cannot be.
  if (name === "-" || !withFileErrors("read", name, () => statSync(name)).isFile())
    throw optionError(`${name} must be a ledger in one plain file`);
  return { name, content: { [Symbol.iterator]: () => readChunks(name) } };
}
