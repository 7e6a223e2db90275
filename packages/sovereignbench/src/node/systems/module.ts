import { sha256 } from "../../files/hash.js";
import { failure, observationOf } from "../../score/observation.js";
import { readBytes } from "../files.js";
import { FilterThread } from "./filter-thread.js";
import { type Job, noAnswer, type Session, type System } from "./system.js";

const DEFAULT_CONCURRENCY = 4;
const BATCH_SIZE = 512;

/** A module's default export, in a thread of its own: a hang, a crash or `process.exit` then costs one request. */
export async function moduleSystem(path: string): Promise<System> {
  return {
    identity: `module ${await sha256(readBytes(path))}`,
    async observe(jobs, session) {
      const thread = new FilterThread(path, session);
      try {
        for (let at = 0; at < jobs.length; at += BATCH_SIZE) {
          await runBatch(thread, jobs.slice(at, at + BATCH_SIZE), session.concurrency ?? DEFAULT_CONCURRENCY, session);
        }
      } finally {
        thread.stop();
      }
    },
  };
}

async function runBatch(thread: FilterThread, jobs: Job[], concurrency: number, session: Session): Promise<void> {
  for (let rest = jobs; rest.length > 0;) {
    const batch = rest;
    const answered = new Set<number>();
    const breakdown = await thread.run({ texts: batch.map(({ request }) => request.text), concurrency }, (message) => {
      const job = batch[message.at];
      answered.add(message.at);
      if (!job) return;
      if (message.type === "reply") session.record(job, observationOf(message.reply));
      else
        session.record(
          job,
          failure(message.type),
          message.type === "error" ? message.problem : noAnswer(session.timeoutMs),
        );
    });
    if (!breakdown) return;
    const begun = Math.max(1, thread.started);
    const suspects = batch.slice(0, begun).filter((_, at) => !answered.has(at));
    // Alone, each shows whether it was the cause.
    if (suspects.length > 1) await runBatch(thread, suspects, 1, session);
    else for (const job of suspects) session.record(job, failure(breakdown.cause), breakdown.problem);
    rest = batch.slice(begun);
  }
}
