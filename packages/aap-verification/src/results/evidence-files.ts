// Tells what each file is to AAP, and which belong together.
import { isObject } from "@crossfoot/core";
import { groupBy } from "@crossfoot/core/figures";
import { decodeLoosely, decodeText } from "@crossfoot/core/text";
import type { EvidenceFile } from "@crossfoot/core/verify";
import type { NamedFile } from "../log/lines.js";
import { looksLikePublicKey, PRIVATE } from "../log/signed-note.js";
import { isReputationPage } from "./page.js";

export type Role =
  | "ledger"
  | "AAP records"
  | "checkpoint"
  | "time stamp"
  | "proof"
  | "public key"
  | "private key"
  | "certificate"
  | "questions"
  | "reputation report"
  | "HTML report";

export interface SortedFile extends EvidenceFile {
  role: Role;
}

const LARGEST_NOTE = 1024 * 1024;
const CHECKPOINT_START = /^.+\r?\n\d+\r?\n[A-Za-z0-9+/]{43}=\r?\n/;
const SIGNATURE_LINE = /\n— \S+ [A-Za-z0-9+/]{80}/;
const QUESTIONS_HEADER = /^(?=.*\btarget\b)(?=.*\bcloses\b)[\w "',;|\t-]+$/im;
/** The bytes of the object identifier of a time stamp's content. */
const TST_INFO = String.fromCharCode(0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x09, 0x10, 0x01, 0x04);

/** The files that are AAP's. A name alone claims a file only beside others of ours, so that a broken one still fails. */
export async function sortFiles(files: readonly EvidenceFile[], areTrusted = false): Promise<SortedFile[]> {
  const roles = await Promise.all(files.map(findRoleByContent));
  if (!areTrusted && roles.every((role) => role === undefined)) return [];
  return files.flatMap((file, index) => {
    const role = roles[index] ?? findCompanionRole(file, areTrusted);
    // A copy would read the whole of a large file.
    return role ? (Object.create(file, { role: { value: role } }) as SortedFile) : [];
  });
}

export function filterByRole(files: readonly SortedFile[], ...roles: Role[]): SortedFile[] {
  return files.filter(({ role }) => roles.includes(role));
}

async function findRoleByContent(file: EvidenceFile): Promise<Role | undefined> {
  const { kind, first, size } = file;
  if (kind?.startsWith("aap-")) return (await isLedger(file)) ? "ledger" : "AAP records";
  const isReport = String(first?.format).startsWith("crossfoot-aap-reputation/");
  if (isReport || (first && ["figures", "trend", "basis"].every((key) => key in first))) return "reputation report";
  if (kind !== undefined || size > LARGEST_NOTE) return undefined;
  const text = decodeLoosely(file.bytes);
  if (text.startsWith("c2sp.org/tlog-proof") || /^.*\nextra \S+\nindex \d+\n/.test(text)) return "proof";
  if (text.startsWith(PRIVATE)) return "private key";
  if (looksLikePublicKey(text)) return "public key";
  const isShort = text.split("\n", 120).length < 120 && !text.includes("```");
  return CHECKPOINT_START.test(text) || (isShort && SIGNATURE_LINE.test(text)) ? "checkpoint" : undefined;
}

/** What a file is only beside AAP's own. */
function findCompanionRole(file: EvidenceFile, isTrusted: boolean): Role | undefined {
  const { name, kind, first } = file;
  if (kind !== undefined) return undefined;
  const head = decodeText(file.head);
  if (name.endsWith(".tsr") || String.fromCharCode(...file.head.subarray(0, 128)).includes(TST_INFO))
    return "time stamp";
  if (/(^|\.)checkpoint$/.test(name)) return "checkpoint";
  if (name.endsWith(".tlog-proof")) return "proof";
  if (head.includes("-----BEGIN CERTIFICATE-----")) return "certificate";
  if (/^\s*<!doctype html>/i.test(head)) return isReputationPage(decodeText(file.bytes)) ? "HTML report" : undefined;
  const isTable = first ? /"closes"\s*:/i.test(head) : QUESTIONS_HEADER.test(head);
  // The reader's own table is claimed even if it is malformed, so that they are told what is wrong with it.
  if (isTable || (isTrusted && (/\.(csv|tsv)$/i.test(name) || /\b(closes|outcome)\b/i.test(head)))) return "questions";
  return name.endsWith(".pub") && !/^(ssh-|ecdsa-|sk-|-----|\s*\{)/.test(head) ? "public key" : undefined;
}

/** A ledger is JSON Lines with a contract in it, or any file with both contracts and verifications. */
async function isLedger(file: EvidenceFile): Promise<boolean> {
  const met = new Set<boolean>(isLines(file) ? [true] : []);
  for await (const { value } of file.records()) {
    if (isObject(value) && "contract_id" in value && met.add("verification_id" in value).size === 2) return true;
  }
  return false;
}

export function streamFile({ path, chunks }: EvidenceFile): NamedFile {
  return { name: path, content: { [Symbol.iterator]: () => chunks()[Symbol.iterator]() } };
}

export function isLines({ name }: EvidenceFile): boolean {
  return /\.(jsonl|ndjson)$/i.test(name);
}

/** One group for each folder that has a ledger. Any other file goes with the nearest. */
export function groupByFolder(files: readonly SortedFile[]): SortedFile[][] {
  const folders = [...new Set(filterByRole(files, "ledger").map(({ folder }) => folder))];
  const findHome = ({ folder }: SortedFile): string =>
    folders.includes(folder)
      ? folder
      : (folders.toSorted((a, b) => countSharedDepth(b, folder) - countSharedDepth(a, folder))[0] ?? "");
  return [...groupBy(files, findHome).values()];
}

function countSharedDepth(a: string, b: string): number {
  const [first, second] = [a.split("/"), b.split("/")];
  const depth = first.findIndex((part, index) => part !== second[index]);
  return depth < 0 ? first.length : depth;
}
