import { InputError, isObject, option, parseJson, requireOptions } from "@crossfoot/core";
import { type Content, isBlank, linesOf, utf8 } from "./bytes.js";
import { checkedCheckpoint, signCheckpoint } from "./checkpoint.js";
import { type PrivateKey, readPrivateKey, readPublicKey } from "./keys.js";
import { type NamedCheckpoint, type NamedFile, walk } from "./log.js";
import { type Hash, Tree } from "./tree.js";

/**
 * Signs all the lines of a ledger. Pass the last checkpoint that the key signed: it throws an `InputError` unless the
 * ledger extends it, since two checkpoints that disagree prove that their signer rewrote the ledger.
 */
export function checkpointOf(ledger: string | Uint8Array, options: { privateKey: string; last?: string }): string {
  requireOptions("checkpointOf", options, { privateKey: option.required(option.text), last: option.text });
  const earlier = options.last === undefined ? [] : [{ name: "the last checkpoint", content: options.last }];
  return signLedger({ name: "the ledger", content: ledger }, readPrivateKey(options.privateKey), earlier);
}

export function signLedger(
  ledger: NamedFile,
  key: PrivateKey,
  earlier: readonly NamedFile<string>[],
  hash?: Hash,
): string {
  const keys = [readPublicKey(key.publicKey)];
  const opened: NamedCheckpoint[] = [];
  for (const { name, content } of earlier) {
    const result = checkedCheckpoint(content, keys, name);
    if ("rule" in result) {
      const message = `${name} is not a checkpoint by this key, so nothing was signed or replaced`;
      throw new InputError(message, { reason: "would-overwrite", findings: [result] });
    }
    opened.push({ ...result, name });
  }
  requireWholeLines(ledger.name, ledger.content);
  const tree = new Tree(hash);
  const { findings } = walk(ledger, opened, tree, Infinity);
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
  for (const line of linesOf(content)) if (!isBlank(line)) [first, last] = [first ?? line, line];
  if (!first || !last) throw new InputError(`${name} holds no records to sign`);
  if (!isObject(parseJson(utf8(first))))
    throw new InputError(`${name} is not UTF-8 JSON Lines, with one whole record on each line`);
  if (!isObject(parseJson(utf8(last)))) {
    const hint = "If a writer was killed, the next `aap declare` or `aap settle` removes the half line.";
    throw new InputError(`the last line of ${name} is not a whole record, so it was not signed`, { hint });
  }
}
