import { limitFunction } from "p-limit";
import { InputError } from "../../check/errors.js";
import { isObject, type JsonObject } from "../../check/json.js";
import { parseExactJson, stringifyJson } from "../../read/exact-json.js";
import { escapeUnit } from "../../report/terminal-text.js";
import { CallError } from "../../run/call-error.js";
import type { Callee, CalleeOptions } from "../../run/callee.js";
import { show } from "../../check/wording.js";
import { LineProcess, type LineReply } from "./line-process.js";

export interface CommandOptions extends CalleeOptions {
  /** One sentence on what the command must do, shown when it does not. */
  protocol: string;
}

/** A command that fails so often without one answer is broken, and there is nothing to measure. */
const MOST_FAILURES_AT_START = 20;
/** The shell's statuses for a command that it cannot run or find. */
const CANNOT_RUN: readonly unknown[] = [126, 127];

/**
 * A long-lived program in any language, run by the shell, that answers each line of JSON with a line of JSON. `call`
 * takes the request as an object, and numbers it unless it has an `id`. A reply may repeat the id, and give no other.
 * There is one process for each call under way.
 */
export function commandCallee(command: string, options: CommandOptions): Callee {
  const { timeoutMs, concurrency, protocol } = options;
  const all = new Set<LineProcess>();
  const idle: LineProcess[] = [];
  let nextId = 0;
  let failuresAtStart: number | undefined = 0;

  async function ask(request: JsonObject): Promise<unknown> {
    const program = idle.pop() ?? new LineProcess(command);
    all.add(program);
    const numbered = { id: nextId++, ...request };
    const reply = await program.ask(escapeToAscii(stringifyJson(numbered)), timeoutMs);
    const answer = readAnswer(reply, numbered.id);
    // After a stray line, each later answer would be taken for that of the next request.
    if (answer instanceof CallError) program.restart();
    idle.push(program);
    if (!(answer instanceof CallError)) {
      failuresAtStart = undefined;
      return answer;
    }
    const cannotRun = !reply.ok && CANNOT_RUN.includes(reply.status);
    if (failuresAtStart !== undefined && (cannotRun || ++failuresAtStart >= MOST_FAILURES_AT_START)) {
      throw new InputError(`${show(command)} never answered: ${answer.message}`, {
        reason: "unusable-system",
        hint: protocol,
      });
    }
    throw answer;
  }

  const limited = limitFunction(ask, { concurrency });
  return {
    width: concurrency,
    call: (request) => limited(request as JsonObject),
    async close() {
      await Promise.all([...all].map((program) => program.close()));
    },
  };
}

/** In ASCII, so that neither the reader's locale nor its idea of a line end can change it. */
function escapeToAscii(json: string): string {
  return json.replace(/[\u007f-\uffff]/g, escapeUnit);
}

function readAnswer(reply: LineReply, id: unknown): unknown {
  if (!reply.ok) {
    // The frames of the command's own stack trace only bury its message.
    const message = reply.message.replace(/\n +at .*/g, "").replace(/\s+/g, " ");
    return new CallError(reply.cause === "timeout" ? "timeout" : "crash", message);
  }
  const value = parseExactJson(reply.line);
  if (value === undefined)
    return new CallError("bad-reply", `the command answered ${show(reply.line)}, which is not JSON`);
  const stated = isObject(value) ? (value.id ?? id) : id;
  if (stated === id || stated === String(id)) return value;
  return new CallError("bad-reply", `the answer to request ${show(id)} has the id ${show(stated)}`);
}
