import { amendError, formatCount, InputError, isObject, optionError, show } from "@crossfoot/core";
import { readExactValue } from "@crossfoot/core/json";
import { forEachRecord } from "@crossfoot/core/node";
import { recordsComplete } from "../../check/rules/verifying.js";
import { observeFailure, type Observation, type OffsetUnit } from "../../measure/observation.js";
import { refuseFile, requireSound } from "../../test-set/files.js";
import { joinChat } from "../../test-set/format-1.js";
import type { Request } from "../../test-set/request.js";
import { readBodyReply } from "./filter.js";
import type { Connection, Job, System } from "./system.js";

const FORMAT =
  'A line is {"id": …, "run": 1, "text": "…"}, or has "spans", "body", "blocked", "fallback" or "error" in place of the text.';

const PROBLEMS: Readonly<Record<string, string>> = {
  missing: "it has no recorded output",
  "bad-reply": "its spans are not inside the request, or its body is no request",
};

const OUTPUTS = { id: "leak-outputs", title: "file of outputs" };

type Run = Map<number, Observation>;

/** Outputs recorded elsewhere. Each file has runs of its own, and a request that comes again begins the next run. */
export async function createOutputsSystem(
  paths: readonly string[],
  requests: readonly Request[],
  offsets: OffsetUnit | undefined,
): Promise<System> {
  const runs: Run[] = [];
  for (const path of paths) runs.push(...(await readRuns(path, requests, offsets)));
  if (runs.length === 0) throw optionError("no file of outputs was named");
  const lookUp = ({ run, index }: Job): Observation => runs[run]?.get(index) ?? observeFailure("missing");
  const connection: Connection = {
    ask: (job) => Promise.resolve(lookUp(job)),
    run(jobs, record) {
      for (const job of jobs) record(job, lookUp(job), PROBLEMS[lookUp(job).cause ?? ""]);
      return Promise.resolve();
    },
    close: () => Promise.resolve(),
  };
  return { identity: "outputs", runs: runs.length, connect: () => Promise.resolve(connection) };
}

async function readRuns(file: string, requests: readonly Request[], offsets: OffsetUnit | undefined): Promise<Run[]> {
  const indexes = new Map(requests.map(({ id }, index) => [id ?? String(index), index]));
  const runs = new Map<number, Run>();
  const timesSeen = new Uint32Array(requests.length);
  let inOrder = 0;
  await forEachRecord(file, (source) => {
    const refusal = (message: string): unknown =>
      amendError(refuseFile(file, OUTPUTS, recordsComplete, { pointer: "", message }, source), { hint: FORMAT });
    const value = requireSound(source, file, OUTPUTS.title);
    const exact = readExactValue(source);
    const fields = isObject(exact) ? exact : {};
    const { id, request = fields.index } = fields;
    let index: unknown = request;
    if (typeof id === "string" || typeof id === "number" || typeof id === "bigint") index = indexes.get(String(id));
    else index ??= inOrder++ % requests.length;
    const asked = typeof index === "number" ? requests[index] : undefined;
    if (typeof index !== "number" || !asked) throw refusal(`the test set has no request ${show(id ?? request)}`);
    const seen = readBodyReply(asked.whole ? exact : value, asked, offsets);
    if (seen.cause === "bad-reply" && fields.spans === undefined && fields.body === undefined) {
      throw refusal("this line has no text, and does not say that there is none");
    }
    // Outputs recorded before test rows were whole bodies had no keys in their text.
    if (asked.messages && seen.sent[0] === joinChat(asked.messages)) seen.sent = [asked.text];
    const number = fields.run ?? (timesSeen[index] = (timesSeen[index] ?? 0) + 1);
    if (typeof number !== "number") throw refusal(`run must be a number, not ${show(number)}`);
    const run = runs.get(number) ?? new Map<number, Observation>();
    if (run.has(index)) throw refusal(`this request already has an output in run ${number}`);
    runs.set(number, run.set(index, seen));
  });
  if (runs.size === 0) throw new InputError(`${file} holds no outputs`, { hint: FORMAT });
  if (inOrder % requests.length !== 0) {
    const message = `${file} has ${formatCount(inOrder, "output")} without an id, and the test set has ${formatCount(requests.length, "request")}`;
    throw new InputError(message, { hint: "Without ids, each run needs one output for every request, in order." });
  }
  return [...runs].sort(([a], [b]) => a - b).map(([, run]) => run);
}
