import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readSync, realpathSync, rmSync, statSync } from "node:fs";
import { amended, InputError, option, requireOptions } from "@crossfoot/core";
import { createFile, fileError, readBytes, refuseToOverwrite, withLock, writeFileAtomic } from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import { type Checkpoint, openCheckpoint } from "../log/checkpoint.js";
import { generateKeys, type PublicKey, readPrivateKey, readPublicKey } from "../log/keys.js";
import { checkAgainst, type LogCheck, type NamedFile, requireKeyWithCheckpoints } from "../log/log.js";
import { checkProofWith, type ProofCheck, proofOf } from "../log/proof.js";
import { signLedger } from "../log/sign.js";
import type { Hash } from "../log/tree.js";
import { ledgerOptionChecks, type LedgerOptions, withLedger } from "./ledger-file.js";

const CHUNK = 1024 * 1024;
/** A proof holds one record. */
const LARGEST_NOTE = 16 * CHUNK;
const path = option.required(option.text);

const nativeHash: Hash = (prefix, first, second) => {
  const hash = createHash("sha256").update(prefix).update(first);
  return (second ? hash.update(second) : hash).digest();
};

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

/**
 * Signs a ledger with the key in the file `key`. The last checkpoint that the key signed is kept in `state`, which is
 * `KEY.last` by default. Nothing is signed unless the ledger extends that one, and the one in `out` if there is one.
 */
export async function writeCheckpoint(
  ledger: string,
  options: LedgerOptions & { key: string; out?: string; state?: string },
): Promise<Checkpoint & { text: string }> {
  requireOptions("writeCheckpoint", options, {
    ...ledgerOptionChecks,
    key: path,
    out: option.text,
    state: option.text,
  });
  const key = readPrivateKey(noteIn(options.key).content, options.key);
  const {
    out,
    timeoutMs = 60_000,
    state = `${existsSync(options.key) ? realpathSync(options.key) : options.key}.last`,
  } = options;
  const outputs = out === undefined ? [state] : [state, out];
  for (const output of outputs) refuseToOverwrite(output, [ledger, options.key]);
  const lines = ledgerIn(ledger);
  // The key's lock keeps two ledgers from being signed at once, and the ledger's keeps a half-written batch out.
  return withLock(state, timeoutMs, async () => {
    const earlier = outputs
      .filter((file) => existsSync(file))
      .map(noteIn)
      .filter(({ content }) => content !== "");
    const text = await withLedger(ledger, options, () => signLedger(lines, key, earlier, nativeHash));
    writeFileAtomic(state, text);
    try {
      if (out !== undefined) writeFileAtomic(out, text);
    } catch (error) {
      throw amended(error, { done: [`signed the checkpoint and kept it in ${state}`] });
    }
    return { ...openCheckpoint(text, key.publicKey), text };
  });
}

/** `checkLog` for files, which it reads a part at a time. */
export function checkLogFiles(
  ledger: string,
  files: { checkpoints?: readonly string[]; publicKey?: string; previous?: readonly string[] },
): LogCheck {
  const paths = option.listOf(option.text);
  requireOptions("checkLogFiles", files, { checkpoints: paths, publicKey: option.text, previous: paths });
  const { checkpoints = [], publicKey, previous = [] } = files;
  requireKeyWithCheckpoints(checkpoints.length, publicKey);
  const keys = publicKey === undefined ? [] : [publicKeyIn(publicKey)];
  return checkAgainst(
    ledgerIn(ledger),
    { checkpoints: checkpoints.map(noteIn), previous: previous.map(ledgerIn), keys },
    nativeHash,
  );
}

/** `proveRecord` for files. */
export function proveRecordIn(ledger: string, options: { id: string; checkpoint: string }): string {
  requireOptions("proveRecordIn", options, { id: path, checkpoint: path });
  return proofOf(ledgerIn(ledger), options.id, noteIn(options.checkpoint), nativeHash);
}

/** `checkProof` for files. */
export function checkProofFile(proof: string, options: { publicKey: string }): ProofCheck {
  requireOptions("checkProofFile", options, { publicKey: path });
  return checkProofWith(noteIn(proof).content, [publicKeyIn(options.publicKey)], proof);
}

function publicKeyIn(file: string): PublicKey {
  return readPublicKey(noteIn(file).content, file);
}

function noteIn(name: string): NamedFile<string> {
  return { name, content: decodeText(readBytes(name, LARGEST_NOTE)) };
}

function ledgerIn(name: string): NamedFile {
  try {
    // It is read more than once, which a pipe cannot be.
    if (name === "-" || !statSync(name).isFile())
      throw new InputError(`${name} must be a ledger in one plain file`, { reason: "invalid-option" });
  } catch (error) {
    throw fileError("read", name, error);
  }
  return { name, content: { [Symbol.iterator]: () => chunksOf(name) } };
}

function* chunksOf(file: string): Generator<Uint8Array, void> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    for (let size = 1; size > 0;) {
      const chunk = Buffer.allocUnsafe(CHUNK);
      size = readSync(descriptor, chunk);
      yield chunk.subarray(0, size);
    }
  } catch (error) {
    throw fileError("read", file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
