import { countOf, errorMessage, hasErrors } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { type Bundle, TRUSTED_KEY } from "@crossfoot/core/verify";
import type { Order } from "../ledger/arrivals.js";
import { linesOf, sameBytes, utf8 } from "../log/bytes.js";
import { checkedCheckpoint, logFinding } from "../log/checkpoint.js";
import { type PublicKey, readPublicKey } from "../log/keys.js";
import { checkAgainst, type LogCheck, type NamedFile } from "../log/log.js";
import { checkProofWith } from "../log/proof.js";
import { checkpointSignature } from "../rules/log.js";
import type { Sorted } from "./sorting.js";

export type Draft = Bundle & { caveats: string[] };

export const named = ({ path, bytes }: Sorted): NamedFile => ({ name: path, content: bytes });

/** The reader's own keys if there are any, and otherwise those that were sent. */
export function keysFor(draft: Draft, sent: readonly Sorted[], trusted: readonly Sorted[]): PublicKey[] {
  const own = trusted.filter(({ role }) => role === "public key");
  const keys: PublicKey[] = [];
  for (const { path, bytes } of own.length > 0 ? own : sent) {
    if (!draft.files.some((file) => file.path === path))
      draft.files.push({ path, role: own.length > 0 ? "trusted key" : "public key" });
    try {
      keys.push(readPublicKey(utf8(bytes), "it"));
    } catch (error) {
      draft.findings.push(logFinding(checkpointSignature, `the key cannot be used: ${errorMessage(error)}`, path));
    }
  }
  if (keys.length === 0 || own.length === 0) draft.lacking.push(TRUSTED_KEY);
  return keys;
}

export function checkProofs(draft: Draft, proofs: readonly Sorted[], keys: readonly PublicKey[]): void {
  for (const { path, name, bytes } of proofs) {
    const result = checkProofWith(utf8(bytes), keys, path);
    if (result.ok)
      draft.checked.push(`that the record in ${name} is line ${grouped(result.line)} of ${result.checkpoint.origin}`);
    else draft.findings.push(...result.findings);
  }
}

/** Files that start with the same line are exports of one ledger, and the longest must extend the others. */
export function checkExports(draft: Draft, files: readonly Sorted[], kept: readonly Sorted[]): Set<Sorted> {
  const superseded = new Set<Sorted>();
  const firstLine = ({ bytes }: Sorted): Uint8Array => linesOf(bytes).next().value ?? bytes;
  const longestFirst = files.toSorted((a, b) => b.bytes.length - a.bytes.length);
  for (const [index, file] of longestFirst.entries()) {
    if (superseded.has(file)) continue;
    const older = longestFirst.slice(index + 1).filter((other) => sameBytes(firstLine(other), firstLine(file)));
    for (const previous of index === 0 ? [...older, ...kept] : older) {
      const { findings } = checkAgainst(named(file), { checkpoints: [], previous: [named(previous)], keys: [] });
      draft.findings.push(...findings);
      if (findings.length > 0) continue;
      superseded.add(previous);
      draft.checked.push(`that ${file.name} extends ${previous.name}`);
    }
  }
  return superseded;
}

/** Holds each checkpoint against the ledgers. One that fits none fails against the likeliest, which comes first. */
export function checkCheckpoints(
  draft: Draft,
  ledgers: readonly Sorted[],
  notes: readonly Sorted[],
  keys: readonly PublicKey[],
): Map<Sorted, Order> {
  const signed = new Map<Sorted, LogCheck[]>();
  for (const { path, bytes } of notes) {
    const checkpoint = { name: path, content: utf8(bytes) };
    const opened = checkedCheckpoint(checkpoint.content, keys, path);
    if ("rule" in opened) draft.findings.push(opened);
    if ("rule" in opened || ledgers.length === 0) continue;
    let failure: LogCheck | undefined;
    for (const ledger of ledgers) {
      const check = checkAgainst(named(ledger), { checkpoints: [checkpoint], previous: [], keys });
      failure = hasErrors(check.findings) ? (failure ?? check) : undefined;
      if (failure) continue;
      signed.set(ledger, [...(signed.get(ledger) ?? []), check]);
      break;
    }
    draft.findings.push(...(failure?.findings ?? []));
  }
  return new Map([...signed].map(([ledger, checks]) => [ledger, describeCover(draft, ledger, checks)]));
}

function describeCover(draft: Draft, { name }: Sorted, checks: readonly LogCheck[]): Order {
  const lines = Math.max(...checks.flatMap(({ covered }) => covered.map((one) => one.lines)));
  const published = checks.flatMap(({ order }) => order.published ?? []);
  const records = checks[0]?.order.records ?? 0;
  const rest = records - Math.max(...published);
  draft.checked.push(`${countOf(lines, "line")} of ${name} against ${countOf(checks.length, "checkpoint")}`);
  if (rest > 0) draft.lacking.push(`a checkpoint that covers the last ${countOf(rest, "record")} of ${name}`);
  return { records, published };
}
