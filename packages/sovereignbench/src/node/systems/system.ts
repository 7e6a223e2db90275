import type { Observation } from "../../score/observation.js";
import type { Request } from "../../test-set/request.js";

/** One request in one run. */
export interface Job {
  /** From 0. */
  run: number;
  /** The request's place in the test set. */
  index: number;
  request: Request;
}

export interface Session {
  timeoutMs: number;
  /** `undefined` leaves it to the system. */
  concurrency: number | undefined;
  /** A later call for the same job replaces the earlier. `problem` is for the terminal, and is never stored. */
  record: (job: Job, seen: Observation, problem?: string) => void;
  notice: (message: string) => void;
}

/** What is measured, behind whichever interface it has. */
export interface System {
  /** Tells this system from others, so that an interrupted measurement resumes only with the same one. */
  identity: string;
  /** Set if the number of runs is not ours to choose. */
  runs?: number;
  /** Records every job, and leaves nothing running. */
  observe(jobs: readonly Job[], session: Session): Promise<void>;
}

/** Works through `jobs` in order on each lane at once. After a failure no new job starts. */
export async function inLanes<Lane>(
  jobs: readonly Job[],
  lanes: readonly Lane[],
  work: (job: Job, lane: Lane) => Promise<void>,
): Promise<void> {
  let next = 0;
  const results = await Promise.allSettled(
    lanes.map(async (lane) => {
      try {
        for (let job = jobs[next++]; job; job = jobs[next++]) await work(job, lane);
      } catch (error) {
        next = jobs.length;
        throw error;
      }
    }),
  );
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

export function noAnswer(timeoutMs: number): string {
  return `no answer within ${timeoutMs / 1000} s`;
}
