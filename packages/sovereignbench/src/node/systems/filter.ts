import { isInputError, isObject, type JsonObject, option, type OptionsOf, show } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { commandCallee, fingerprintProgram, moduleCallee } from "@crossfoot/core/node/run";
import { type Callee, forEachJob, functionCallee, toFailure } from "@crossfoot/core/run";
import { joinObservations, splitStrings } from "../../measure/body-strings.js";
import { readBody } from "../../measure/forwarded-body.js";
import {
  observeFailure,
  type FilterReply,
  type Observation,
  type OffsetUnit,
  readReply,
  REPLY_FIELDS,
} from "../../measure/observation.js";
import { composeBody, type Request } from "../../test-set/request.js";
import type { Job, Session, System } from "./system.js";

export type Filter = (text: string) => FilterReply | Promise<FilterReply>;
/** Takes a whole request body, and returns the body that would be sent on, or a reply such as `{ blocked: true }`. */
export type BodyFilter = (body: Record<string, unknown>) => object | Promise<object>;

export const FILTER_OPTIONS = {
  /**
   * What a filter is given of a whole request: each of its `strings` as it stands, which is the default; its `body`,
   * in which an integer beyond 2^53 is a `bigint`; or its strings decoded and `joined` into one text.
   */
  give: option.oneOf("strings", "body", "joined"),
  /** What the offsets of its spans count; code points by default. */
  offsets: option.oneOf("code-points", "utf-16"),
};

export interface FilterOptions extends OptionsOf<typeof FILTER_OPTIONS> {}

export type Program = { filter: Filter } | { bodyFilter: BodyFilter } | { module: string } | { command: string };

const MODULE_CONCURRENCY = 4;
const MODULE_PROTOCOL = "A filter module has: export default (text) => maskedText";
const COMMAND_PROTOCOL =
  'It must answer each line {"id": 0, "text": "…"} with one line such as {"text": "…"}, and flush.';
const BAD_REPLY =
  "the reply is not a string, nor an object with text, body, blocked, fallback, or spans inside the input";

/** A function, a module or a command. */
export function createFilterSystem(program: Program & FilterOptions): System {
  const { give = "bodyFilter" in program ? "body" : "strings", offsets } = program;
  const source =
    "filter" in program ? program.filter : "bodyFilter" in program ? program.bodyFilter : fingerprintProgram(program);
  return {
    identity: JSON.stringify([String(source), give, offsets]),
    async connect(session) {
      const callee = await openCallee(program, give, session);
      const ask = createAsker(callee, "command" in program, { give, offsets });
      const pool = { concurrency: callee.width, signal: session.signal };
      return {
        ask: async (job) => (await ask(job))[0],
        run: (jobs, record) => forEachJob(jobs, pool, async (job) => record(job, ...(await ask(job)))),
        close: () => callee.close(),
      };
    },
  };
}

async function openCallee(program: Program, give: FilterOptions["give"], session: Session): Promise<Callee> {
  const { timeoutMs, concurrency = "module" in program ? MODULE_CONCURRENCY : 1, timed } = session;
  const limits = { timeoutMs, concurrency };
  if ("module" in program) {
    const fields = give === "body" ? undefined : REPLY_FIELDS;
    return moduleCallee(program.module, { ...limits, protocol: MODULE_PROTOCOL, fields, onTiming: timed });
  }
  const callee =
    "command" in program
      ? commandCallee(program.command, { ...limits, protocol: COMMAND_PROTOCOL })
      : functionCallee("filter" in program ? program.filter : program.bodyFilter, limits);
  const call = async (input: unknown): Promise<unknown> => {
    const start = performance.now();
    const reply = await callee.call(input);
    timed(performance.now() - start);
    return reply;
  };
  return { ...callee, call };
}

type Answer = [seen: Observation, problem?: string];

/** Gives the function that puts one request to the filter, in the form that `give` names. */
function createAsker(
  callee: Callee,
  isCommand: boolean,
  { give, offsets }: FilterOptions,
): (job: Job) => Promise<Answer> {
  let hasAnswered = false;
  return async ({ index: id, request }) => {
    let reply: unknown;
    try {
      let seen: Observation;
      if (give === "body") {
        const body = composeBody(request, "chat");
        // A function gets a copy, since it may change what it is given.
        reply = await callee.call(isCommand ? { id, body } : structuredClone(body));
        seen = readBodyReply(reply, request, offsets);
      } else if (give === "joined" || !request.whole) {
        reply = await callee.call(isCommand ? { id, text: request.text } : request.text);
        seen = readReply(reply, request.text, offsets);
      } else {
        const strings = splitStrings(request.whole);
        const replies: Observation[] = [];
        for (const { raw: text, place } of strings) {
          reply = await callee.call(isCommand ? { id, text, place } : text);
          replies.push(readReply(reply, text, offsets));
          if (replies.at(-1)?.sent.length === 0) break;
        }
        seen = joinObservations(strings, replies);
      }
      hasAnswered = true;
      return seen.outcome === "error"
        ? [seen, `${seen.cause === "bad-reply" ? BAD_REPLY : "it reported an error"}: ${show(reply)}`]
        : [seen];
    } catch (error) {
      if (isInputError(error)) throw error;
      const { reason, message } = toFailure(error);
      const isSilent = isCommand && reason === "timeout" && !hasAnswered;
      const cause = reason === "timeout" || reason === "crash" || reason === "bad-reply" ? reason : "error";
      return [observeFailure(cause), isSilent ? `${message}. ${COMMAND_PROTOCOL}` : message];
    }
  };
}

/** Reads a reply that may be a body, or have one under `body`. */
export function readBodyReply(reply: unknown, request: Request, offsets: OffsetUnit | undefined): Observation {
  const fields: JsonObject = isObject(reply) ? reply : {};
  const body = "messages" in fields || "input" in fields || "contents" in fields ? fields : fields.body;
  if (!isObject(body)) return readReply(reply, request.text, offsets);
  const flags = readReply(body === fields ? "" : { ...fields, text: "", spans: undefined });
  if (flags.sent.length === 0) return flags;
  const reading = readBody(request, stringifyJson(body));
  return reading.sent.length === 0 ? observeFailure("bad-reply") : { ...flags, ...reading };
}
