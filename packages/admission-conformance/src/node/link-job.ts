import { existsSync } from "node:fs";
import { openSentFile } from "@crossfoot/core/node";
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
  const files = [
    openSentFile(admissionPath),
    openSentFile(postPath),
    ...proofs.map((path) => openSentFile(path)),
  ] as const;
  return auditPair(files, { trusted: trustBundlePath === undefined ? [] : await trustFiles(trustBundlePath) });
}
