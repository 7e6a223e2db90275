import { InputError, isObject, show } from "@crossfoot/core";
import { LineProcess, type LineReply } from "@crossfoot/core/node";
import { failure, type Observation, observationOf } from "../../score/observation.js";
import { parseNested } from "../../test-set/messages.js";
import { inLanes, type Job, type System } from "./system.js";

/** A command that fails so often without one answer is broken, and there is no filter to measure. */
const MOST_FAILURES_AT_START = 20;
/** The shell's statuses for a command that it cannot find or run. */
const CANNOT_RUN = /exited with status 12[67]\b|could not be started/;
const PROTOCOL = 'It must answer each line {"id": 0, "text": "…"} with one line such as {"text": "…"}, and flush.';

type Result = [seen: Observation, problem?: string];

/** A long-lived process that answers a line of JSON with a line of JSON. Each lane has its own. */
export function commandSystem(command: string): System {
  return {
    identity: `command ${command}`,
    async observe(jobs, { concurrency = 1, timeoutMs, record, notice }) {
      const processes = Array.from({ length: concurrency }, () => new LineProcess(command));
      // Held back until the command has answered once, so that a broken start is not resumed as a result.
      let early: [Job, ...Result][] | undefined = [];
      try {
        await inLanes(jobs, processes, async (job, process) => {
          const reply = await process.ask(requestLine(job), timeoutMs);
          const [seen, problem = ""] = resultOf(reply, job);
          if (seen.cause === "bad-reply") process.restart();
          if (early && seen.outcome === "error" && seen.cause !== "error") {
            if (CANNOT_RUN.test(problem) || early.push([job, seen, problem]) >= MOST_FAILURES_AT_START) {
              throw new InputError(`${show(command)} never answered: ${problem}`, { hint: PROTOCOL });
            }
            if (early.length === 1 && seen.cause === "timeout") notice(`${problem}. ${PROTOCOL}`);
            return;
          }
          for (const held of early ?? []) record(...held);
          early = undefined;
          record(job, seen, problem || undefined);
        });
        for (const held of (early as typeof early | undefined) ?? []) record(...held);
      } finally {
        await Promise.all(processes.map((process) => process.close()));
      }
    },
  };
}

/** In ASCII, so that neither the reader's locale nor its idea of a line end can change it. */
function requestLine({ index, request }: Job): string {
  const line = JSON.stringify({ id: index, text: request.text });
  return line.replace(/[\u007f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function resultOf(reply: LineReply, { index }: Job): Result {
  if (!reply.ok) return [failure(reply.cause === "timeout" ? "timeout" : "crash"), onOneLine(reply.message)];
  const value = parseNested(reply.line);
  const id = isObject(value) ? (value.id ?? index) : index;
  if (id !== index && id !== String(index))
    return [failure("bad-reply"), `the answer to request ${index} has the id ${show(id)}`];
  const seen = observationOf(value);
  return seen.outcome === "error" ? [seen, `the command answered ${show(reply.line)}`] : [seen];
}

/** The frames of the command's own stack trace only bury its message. */
function onOneLine(message: string): string {
  return message.replace(/\n +at .*/g, "").replace(/\s+/g, " ");
}
