import type { Observation } from "../../measure/observation.js";
import type { Request } from "../../test-set/request.js";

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
  signal: AbortSignal | undefined;
  notice: (message: string) => void;
  /** Is told how long each answered call took. */
  timed: (ms: number) => void;
}

/** A later call for the same job replaces the earlier. `problem` is for the terminal, and is never stored. */
export type Recorder = (job: Job, seen: Observation, problem?: string) => void;

export interface Connection {
  /** Sends one request, to see whether the system still answers as it did. */
  ask(job: Job): Promise<Observation>;
  /** Records every job. */
  run(jobs: Iterable<Job>, record: Recorder): Promise<void>;
  /** Leaves nothing running. */
  close(): Promise<void>;
}

/** What is measured, behind whichever interface it has. */
export interface System {
  /** Tells this system from others, so that an interrupted measurement resumes only with the same one. */
  identity: string;
  /** Set if the number of runs is not ours to choose. */
  runs?: number;
  connect(session: Session): Promise<Connection>;
}
