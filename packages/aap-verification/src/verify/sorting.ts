import type { EvidenceFile } from "@crossfoot/core/verify";
import { utf8 } from "../log/bytes.js";
import { looksLikePublicKey, PRIVATE } from "../log/keys.js";
import { REPORT_FORMAT } from "../reputation/report.js";

export type Role = "records" | "checkpoint" | "proof" | "public key" | "private key" | "reputation report";

export interface Sorted extends EvidenceFile {
  role: Role;
}

const LARGEST_NOTE = 1024 * 1024;
const CHECKPOINT_START = /^.+\r?\n\d+\r?\n[A-Za-z0-9+/]{43}=\r?\n/;
const SIGNATURE_LINE = /\n— \S+ [A-Za-z0-9+/]{80}/;

/** The files that are AAP's. A name alone claims a file only beside others of ours, so that a broken one still fails. */
export function sortFiles(files: readonly EvidenceFile[]): Sorted[] {
  const roles = files.map(roleByContent);
  const anyOurs = roles.some((role) => role !== undefined);
  return files.flatMap((file, index) => {
    const role = roles[index] ?? (anyOurs ? roleByName(file) : undefined);
    return role ? { ...file, role } : [];
  });
}

function roleByContent({ kind, first, bytes }: EvidenceFile): Role | undefined {
  if (kind?.startsWith("aap-")) return "records";
  const isReport =
    first && (first.format === REPORT_FORMAT || ["figures", "trend", "basis"].every((key) => key in first));
  if (isReport) return "reputation report";
  if (kind !== undefined || bytes.length > LARGEST_NOTE) return undefined;
  const text = utf8(bytes);
  if (text.startsWith("c2sp.org/tlog-proof") || /^.*\nextra \S+\nindex \d+\n/.test(text)) return "proof";
  if (text.startsWith(PRIVATE)) return "private key";
  if (looksLikePublicKey(text)) return "public key";
  const isShort = text.split("\n", 120).length < 120 && !text.includes("```");
  return CHECKPOINT_START.test(text) || (isShort && SIGNATURE_LINE.test(text)) ? "checkpoint" : undefined;
}

function roleByName({ name, kind, bytes }: EvidenceFile): Role | undefined {
  if (kind !== undefined) return undefined;
  if (/(^|\.)checkpoint$/.test(name)) return "checkpoint";
  if (name.endsWith(".tlog-proof")) return "proof";
  const isOtherKey = /^(ssh-|ecdsa-|sk-|-----|\s*\{)/.test(utf8(bytes.subarray(0, 20)));
  return name.endsWith(".pub") && !isOtherKey ? "public key" : undefined;
}

/** One group for each folder that has a ledger. Any other file goes with the nearest. */
export function groupsOf(files: readonly Sorted[], isLedger: (file: Sorted) => boolean): Sorted[][] {
  const folders = [...new Set(files.filter(isLedger).map(({ folder }) => folder))];
  const nearest = ({ folder }: Sorted): string | undefined =>
    folders.includes(folder) ? folder : folders.toSorted((a, b) => sharedDepth(b, folder) - sharedDepth(a, folder))[0];
  const groups = new Map<string | undefined, Sorted[]>();
  for (const file of files) {
    const home = nearest(file);
    groups
      .set(home, groups.get(home) ?? [])
      .get(home)
      ?.push(file);
  }
  return [...groups.values()];
}

function sharedDepth(a: string, b: string): number {
  const [first, second] = [a.split("/"), b.split("/")];
  const depth = first.findIndex((part, index) => part !== second[index]);
  return depth < 0 ? first.length : depth;
}
