import { formatCount, option, type OptionsOf, sameJson } from "@crossfoot/core";
import { findDifferenceOnReplay } from "@crossfoot/core/run";
import type { Observation } from "../measure/observation.js";
import { scoreRequest } from "../measure/score/scorer.js";
import type { Case } from "../test-set/cases.js";
import type { Observations } from "./journal.js";
import type { Connection, Job, Recorder, System } from "./systems/system.js";

export const OBSERVE_OPTIONS = {
  /** For one call; 30 seconds by default. */
  timeoutMs: option.timeout,
  /** Requests at once: 4 for a module, otherwise 1 by default. */
  concurrency: option.integer(1, 4096),
  /** Stops the measurement, which then throws with the reason `interrupted`. What was observed is kept for the next call. */
  signal: option.signal,
  onProgress: option.typed<(done: number, total: number) => void>(option.callable),
  /** Lines for the person who waits, such as the first failure. They may quote the filter, and are never stored. */
  onNotice: option.typed<(message: string) => void>(option.callable),
};

interface Observing {
  /** Requests that an interrupted attempt had already done. */
  resumed: number;
  /** How long the first answered calls took. */
  durationsMs: number[];
}

const DEFAULT_TIMEOUT_MS = 30_000;
const MOST_TIMED = 20_000;

/** Sends every request that has not been observed yet. */
export async function observeRuns(
  system: System,
  cases: readonly Case[],
  observations: Observations,
  options: OptionsOf<typeof OBSERVE_OPTIONS>,
): Promise<Observing> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, concurrency, signal, onProgress } = options;
  const notice = (message: string): void => options.onNotice?.(message);
  function* listJobs({ isDone }: { isDone: boolean }): Generator<Job> {
    for (let run = 0; run < observations.runs; run++) {
      for (const { index, request } of cases)
        if (observations.has(run, index) === isDone) yield { run, index, request };
    }
  }
  const durationsMs: number[] = [];
  const total = observations.runs * cases.length;
  const timed = (ms: number): unknown => durationsMs.length < MOST_TIMED && durationsMs.push(ms);
  const connection = await system.connect({ timeoutMs, concurrency, signal, notice, timed });
  try {
    const earlier = [...listJobs({ isDone: true })];
    const changed = await findChange(earlier, observations, connection);
    if (changed) {
      notice(
        `Starting afresh: the system now treats request #${changed.index} differently than before the interruption.`,
      );
      await observations.startAfresh();
    } else if (earlier.length > 0)
      notice(`Resuming: ${formatCount(earlier.length, "request")} of ${total} had been done.`);
    const resumed = changed ? 0 : earlier.length;
    let done = resumed;
    const causes = new Set<string | undefined>();
    const record: Recorder = (job, seen, problem) => {
      if (!observations.has(job.run, job.index)) onProgress?.(++done, total);
      observations.add(job, seen);
      if (seen.outcome !== "error" || causes.has(seen.cause)) return;
      causes.add(seen.cause);
      notice(`Request #${job.index} failed in run ${job.run + 1}: ${problem ?? seen.cause ?? "error"}`);
    };
    await connection.run(listJobs({ isDone: false }), record);
    return { resumed, durationsMs };
  } finally {
    await connection.close();
  }
}

/** Asks a sample of the journal again. Counters and random tokens may differ, but not what becomes of the values. */
function findChange(
  earlier: readonly Job[],
  observations: Observations,
  connection: Connection,
): Promise<Job | undefined> {
  const before = ({ run, index }: Job): Observation => observations.get(run, index) ?? { sent: [] };
  const answersAlike = async (job: Job): Promise<boolean> => {
    const { request } = job;
    const both = [before(job), await connection.ask(job)];
    // Only what plainly survives is compared, since a random token is now and then a label, or shares digits with a value, by chance.
    const [then, now] = both.map((seen) => {
      const { values = [] } = scoreRequest(request, request.labels, seen);
      const left = values.map(({ verdict, survived }) => verdict === "whole" || survived);
      return [seen.sent.length > 0, seen.sent.includes(request.text), seen.outcome, seen.cause, left];
    });
    return sameJson(then, now);
  };
  // A change to one rule shows only in a request that has its class.
  const nameGroup = (job: Job): string => {
    const { labels, text } = job.request;
    const { sent, cause } = before(job);
    return JSON.stringify([labels[job.index % labels.length]?.class, sent.length === 0 ? cause : sent[0] === text]);
  };
  return findDifferenceOnReplay(earlier, answersAlike, nameGroup);
}
