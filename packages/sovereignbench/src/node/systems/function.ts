import { errorMessage } from "@crossfoot/core";
import { failure, type FilterReply, observationOf } from "../../score/observation.js";
import { inLanes, noAnswer, type System } from "./system.js";

export type Filter = (text: string) => FilterReply | Promise<FilterReply>;

const TIMED_OUT = Symbol();

/** A function in this thread. A time-out cannot interrupt one that never yields; a module's can. */
export function functionSystem(filter: Filter): System {
  return {
    identity: `function ${String(filter)}`,
    observe: (jobs, { concurrency = 1, timeoutMs, record }) =>
      inLanes(jobs, Array.from({ length: concurrency }), async (job) => {
        let timer: NodeJS.Timeout | undefined;
        let reply: unknown;
        try {
          const late = new Promise((resolve) => (timer = setTimeout(resolve, timeoutMs, TIMED_OUT)));
          reply = await Promise.race([filter(job.request.text), late]);
        } catch (error) {
          record(job, failure("error"), errorMessage(error));
          return;
        } finally {
          clearTimeout(timer);
        }
        if (reply === TIMED_OUT) record(job, failure("timeout"), noAnswer(timeoutMs));
        else record(job, observationOf(reply));
      }),
  };
}
