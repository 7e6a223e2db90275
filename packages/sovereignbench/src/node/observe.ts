import { countOf } from "@crossfoot/core";
import type { Case } from "../test-set/scope.js";
import type { Journal } from "./journal.js";
import type { Job, Session, System } from "./systems/system.js";

export interface ObserveOptions {
  /** For one request; 30 seconds by default. */
  timeoutMs?: number;
  /** Requests at once: 4 for a module, otherwise 1 by default. */
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
  /** Lines for the person who waits, such as the first failure. They may quote the filter, and are never stored. */
  onNotice?: (message: string) => void;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const BAD_REPLY = "the reply is neither a string nor an object with text, blocked or fallback";

/** Sends every request that the journal does not have yet. Returns how many it had. */
export async function observeRuns(
  system: System,
  cases: readonly Case[],
  runs: number,
  journal: Journal,
  options: ObserveOptions,
): Promise<number> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, concurrency, onProgress, onNotice = () => undefined } = options;
  const jobs: Job[] = [];
  for (let run = 0; run < runs; run++) {
    for (const { index, request } of cases) if (!journal.get(run, index)) jobs.push({ run, index, request });
  }
  const total = runs * cases.length;
  const resumed = total - jobs.length;
  if (resumed > 0) onNotice(`Resuming: ${countOf(resumed, "request")} of ${total} had been done.`);
  let done = resumed;
  const causes = new Set<string | undefined>();
  const record: Session["record"] = (job, seen, problem) => {
    if (!journal.get(job.run, job.index)) onProgress?.(++done, total);
    journal.add(job, seen);
    if (seen.outcome !== "error" || causes.has(seen.cause)) return;
    causes.add(seen.cause);
    onNotice(
      `Request #${job.index} failed in run ${job.run + 1}: ${problem ?? (seen.cause === "bad-reply" ? BAD_REPLY : (seen.cause ?? "error"))}`,
    );
  };
  if (jobs.length > 0) await system.observe(jobs, { timeoutMs, concurrency, record, notice: onNotice });
  return resumed;
}
