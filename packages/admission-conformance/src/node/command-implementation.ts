import { InputError, option, requireOptions, show } from "@crossfoot/core";
import { LineProcess } from "@crossfoot/core/node/run";
import type { Implementation } from "../conformance/harness/protocol.js";

/** The shell's statuses for a command that it cannot run or find. */
const CANNOT_RUN: readonly unknown[] = [126, 127];
/** A command that hangs this often before its first line would hang on every case. A crash costs no time. */
const MOST_HANGS_AT_START = 8;

/**
 * A shell command as the harness's implementation. It is started again after a crash or a hang. Close it when done.
 * Its `ask` throws an `InputError` if the command cannot be started, or never writes a line.
 */
export function commandImplementation(command: string, timeoutMs: number): Implementation & { close(): Promise<void> } {
  const checks = { command: option.required(option.text), timeoutMs: option.required(option.timeout) };
  requireOptions("commandImplementation", { command, timeoutMs }, checks);
  const child = new LineProcess(command);
  let [answered, hangs] = [false, 0];
  return {
    async ask(line) {
      const reply = await child.ask(line, timeoutMs);
      answered ||= reply.ok;
      if (reply.ok || answered) return reply;
      if (reply.cause === "timeout" ? ++hangs < MOST_HANGS_AT_START : !CANNOT_RUN.includes(reply.status)) return reply;
      throw new InputError(`${show(command)} never answered: ${reply.message}`, {
        reason: "unusable-system",
        hint: "It must read a line of JSON, write a line of JSON, and flush its output.",
      });
    },
    restart: () => child.restart(),
    close: () => child.close(),
  };
}
