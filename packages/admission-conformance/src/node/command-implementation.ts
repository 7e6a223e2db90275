import { LineProcess } from "@crossfoot/core/node";
import type { Implementation } from "../harness/protocol.js";

/** A shell command as the harness's implementation. It is started again after a crash or a hang. Close it when done. */
export function commandImplementation(command: string, timeoutMs: number): Implementation & { close(): Promise<void> } {
  const child = new LineProcess(command);
  return { ask: (line) => child.ask(line, timeoutMs), restart: () => child.restart(), close: () => child.close() };
}
