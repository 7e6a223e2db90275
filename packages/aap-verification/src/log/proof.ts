// The proof of c2sp.org/tlog-proof. Its extra data is the record's line, which the proof itself then authenticates.
import {
  formatCount,
  type Finding,
  InputError,
  isObject,
  option,
  parseJson,
  requireOptions,
  show,
} from "@crossfoot/core";
import { decodeLoosely } from "@crossfoot/core/text";
import { toBase64 } from "@exodus/bytes/base64.js";
import { equalBytes } from "@noble/curves/utils.js";
import { RULES } from "../check/ledger-rules.js";
import { type NamedFile, parseBase64, splitLines } from "./lines.js";
import { type Checkpoint, parseCheckpoint, readCheckpoints, reportFile } from "./checkpoint.js";
import { findAuditPath, computeRoot } from "./merkle-tree.js";
import { type PublicKey, readPublicKey } from "./signed-note.js";

const PROOF_HEADER = "c2sp.org/tlog-proof@v1\n";

export const PROVE_OPTIONS = { id: option.required(option.text), checkpoint: option.required(option.text) };

export type ProofCheck =
  | { ok: true; /** The line's text. */ record: string; /** From 1. */ line: number; checkpoint: Checkpoint }
  | { ok: false; findings: Finding[] };

/**
 * A proof that one contract or verification is among the lines that a checkpoint signs. It holds that record and the
 * checkpoint, and only hashes of the other lines.
 */
export function proveRecord(ledger: string | Uint8Array, options: { id: string; checkpoint: string }): string {
  requireOptions("proveRecord", options, PROVE_OPTIONS);
  const signed = { name: "the checkpoint", content: options.checkpoint };
  return createProof({ name: "the ledger", content: ledger }, options.id, signed);
}

export function createProof(ledger: NamedFile, id: string, signed: NamedFile<string>): string {
  const checkpoint = parseCheckpoint(signed.content);
  if (typeof checkpoint === "string") throw new InputError(`${signed.name} is not a checkpoint: ${checkpoint}`);
  const { size, root } = checkpoint;
  const [index, line] = findRecord(ledger, id);
  if (index >= size) {
    const message = `${id} is on line ${index + 1}, and ${signed.name} covers only the first ${formatCount(size, "line")}`;
    throw new InputError(message, { hint: "Make a new checkpoint first." });
  }
  const path = findAuditPath(splitLines(ledger.content), index, size);
  if (!equalBytes(computeRoot(line, index, size, path) ?? new Uint8Array(), root)) {
    const message = `${ledger.name} does not start with the lines that ${signed.name} signs`;
    throw new InputError(message, { reason: "conflict" });
  }
  const lines = [`extra ${toBase64(line)}`, `index ${index}`, ...path.map((hash) => toBase64(hash))];
  return `${PROOF_HEADER}${lines.join("\n")}\n\n${signed.content}`;
}

function findRecord({ name, content }: NamedFile, id: string): [index: number, line: Uint8Array] {
  let index = 0;
  for (const line of splitLines(content)) {
    const text = decodeLoosely(line);
    const record = text.includes(id) && parseJson(text);
    if (isObject(record) && (record.verification_id ?? record.contract_id) === id) return [index, line];
    index++;
  }
  throw new InputError(`no contract or verification in ${name} has the id ${show(id)}`, { reason: "not-found" });
}

/** Checks a proof without the ledger, and gives its record. `file` names the proof in findings. */
export function checkProof(proof: string, options: { publicKey: string; file?: string }): ProofCheck {
  requireOptions("checkProof", options, { publicKey: option.required(option.text), file: option.text });
  return checkProofWith(proof, [readPublicKey(options.publicKey)], options.file ?? "proof");
}

export function checkProofWith(proof: string, keys: readonly PublicKey[], file: string): ProofCheck {
  const refuse = (why: string): ProofCheck => ({ ok: false, findings: [reportFile(RULES.inclusionProof, why, file)] });
  const split = proof.indexOf("\n\n");
  if (!proof.startsWith(PROOF_HEADER) || split < 0)
    return refuse(`it is not in the form ${PROOF_HEADER.trim()}, with LF line ends`);
  const [extra = "", place = "", ...hashes] = proof.slice(PROOF_HEADER.length, split).split("\n");
  const line = extra.startsWith("extra ") ? parseBase64(extra.slice("extra ".length)) : undefined;
  const index = Number(/^index (0|[1-9]\d{0,14})$/.exec(place)?.[1]);
  const path = hashes.map(parseBase64).filter((hash): hash is Uint8Array => hash?.length === 32);
  if (!line || Number.isNaN(index) || path.length < hashes.length)
    return refuse("its record, its index or a hash is missing or malformed");
  const findings: Finding[] = [];
  const [checkpoint] = readCheckpoints([{ name: file, content: proof.slice(split + 2) }], keys, findings);
  if (!checkpoint) return { ok: false, findings };
  const { origin, size, root } = checkpoint;
  if (!equalBytes(computeRoot(line, index, size, path) ?? new Uint8Array(), root))
    return refuse("the record and the hashes do not give the root that the checkpoint signs");
  return { ok: true, record: decodeLoosely(line), line: index + 1, checkpoint: { origin, size, root } };
}
