// The job of `aap audit`. It is here and not in AAP's package, since it needs `checkFiles` and `readSentFiles`.
import { readdirSync, statSync } from "node:fs";
import { standard } from "@crossfoot/aap-verification";
import { type AuditOptions, ledgerAudit, type LedgerTotals, type Order } from "@crossfoot/aap-verification/audit";
import type { LogCheck } from "@crossfoot/aap-verification/log";
import { checkLogFiles } from "@crossfoot/aap-verification/node";
import { SOUND_LEDGER, verifier } from "@crossfoot/aap-verification/verify";
import type { Summary } from "@crossfoot/core/report";
import { verifyWith } from "@crossfoot/core/verify";
import { checkFiles, type FilesOptions } from "./check-files.js";
import { readSentFiles } from "./sent-files.js";

export interface AuditFilesOptions extends Omit<AuditOptions, "order">, Pick<FilesOptions, "onFinding" | "onProgress"> {
  /** Signed checkpoints that the first path must extend, and the key of their signer. */
  checkpoints: string[];
  publicKey: string | undefined;
  /** Older exports that the first path must extend. */
  previous: string[];
}

export interface AuditedFiles {
  summary: Omit<Summary, "errors" | "warnings">;
  ledger: LedgerTotals;
  /** What the audit would need to prove the rest. Unless this is empty, the result is unproven. */
  lacking: string[];
  log: LogCheck | undefined;
  /** Whether a folder held files other than records, such as checkpoints and reports, which were verified too. */
  verifiedOtherFiles: boolean;
}

export async function auditFiles(paths: readonly string[], options: AuditFilesOptions): Promise<AuditedFiles> {
  const { now = Date.now(), partial, tokenCost, methods, checkpoints, publicKey, previous } = options;
  const { onFinding, onProgress } = options;
  const hasLog = checkpoints.length + previous.length > 0 || publicKey !== undefined;
  const log = hasLog ? checkLogFiles(paths[0] ?? "", { checkpoints, publicKey, previous }) : undefined;
  const audit = ledgerAudit({ partial, tokenCost, now, methods, order: log?.order ?? findOrder(paths) });
  log?.findings.forEach(onFinding);
  const { kinds = [], ...summary } = await checkFiles(paths, { across: audit, now, onFinding, onProgress });
  const { errors, problems = [] } = summary;
  if (errors + problems.length === 0 && !kinds.some(({ kind }) => kind.startsWith("aap-")))
    problems.push(`nothing to audit: no AAP record is in ${paths.join(", ")}`);
  const [ledger, lacking] = [audit.totals(), audit.lacking()];

  // A folder may also hold a checkpoint or a report that refutes its records.
  const mayStillPass = errors + problems.length === 0 && !(partial && lacking.length > 0);
  const verifiedOtherFiles = mayStillPass && holdsOtherFiles(paths, summary.files);
  if (verifiedOtherFiles) {
    const verifying = { kinds: standard.kinds, verifiers: [verifier], now };
    const { findings, bundles } = await verifyWith(readSentFiles(paths), verifying);
    const excused = ["core/unknown-kind", ...(partial ? ["aap/missing-contract"] : [])];
    findings.filter(({ severity, rule }) => severity === "error" && !excused.includes(rule)).forEach(onFinding);
    if (partial && bundles.some((bundle) => bundle.lacking.includes(SOUND_LEDGER))) lacking.push(SOUND_LEDGER);
  }
  return { summary: { ...summary, problems }, ledger, lacking, log, verifiedOtherFiles };
}

function holdsOtherFiles(paths: readonly string[], audited: number): boolean {
  const folders = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  const inside = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  return (
    folders.length > 0 && inside.filter((entry) => entry.isFile()).length + paths.length - folders.length > audited
  );
}

/** Only one file of JSON Lines is known to be in the order of its appending. */
function findOrder([first = "", ...others]: readonly string[]): Order | undefined {
  return others.length === 0 && /^[^*?{[]*\.(jsonl|ndjson)$/i.test(first) ? {} : undefined;
}
