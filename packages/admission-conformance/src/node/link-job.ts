import { existsSync } from "node:fs";
import { sep } from "node:path";
import { readBytes } from "@crossfoot/core/node";
import type { SentFile } from "@crossfoot/core/verify";
import { auditPair, type PairAudit } from "../results/audit.js";
import { proofPaths } from "./evidence-files.js";
import { trustFiles } from "./key-files.js";

export type FileLink = PairAudit;

/**
 * Audits one execution: its post-execution receipt against its admission's, and both signatures. Without a trust bundle
 * nobody vouches for either, so the verdict is `consistent` at best.
 *
 * @example
 * const { ok, findings } = await linkFiles("receipt.json", "done.json", "trust.json");
 */
export async function linkFiles(admissionPath: string, postPath: string, trustBundlePath?: string): Promise<FileLink> {
  const proofs = proofPaths(postPath).filter((path) => existsSync(path));
  const files = [readSentFile(admissionPath), readSentFile(postPath), ...proofs.map(readSentFile)] as const;
  return auditPair(files, { trusted: trustBundlePath === undefined ? [] : await trustFiles(trustBundlePath) });
}

function readSentFile(path: string): SentFile {
  return { path: path.replaceAll(sep, "/"), bytes: readBytes(path) };
}
