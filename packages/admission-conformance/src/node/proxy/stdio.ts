// MCP's stdio transport: a message on each line, and a server that is a child process.
import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { LIMITS } from "@crossfoot/core";
import type { ServerConnection, ServerEvents } from "../../admit/proxy/protocol.js";

/** How long a server has to end after its input does, and again after SIGTERM. */
const GRACE_MS = 700;

/** Calls `onEnd` once, with a reason if a line was too long to hold. */
export function readMessages(stream: Readable, { onText, onEnd }: ServerEvents): void {
  let partial = "";
  const take = (line: string): void => {
    const text = line.trim();
    if (text !== "") onText(text);
  };
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + (lines[0] ?? "");
    partial = lines.pop() ?? "";
    lines.forEach(take);
    if (partial.length > LIMITS.documentSize) stream.destroy(new Error("a message is longer than 64 MiB"));
  });
  stream.on("error", ({ message }) => onEnd(message));
  stream.on("end", () => {
    take(partial);
    onEnd();
  });
}

/** Messages that are ready together go out in one write. */
export function createMessageWriter(stream: Writable): (text: string) => void {
  let held = "";
  return (text) => {
    if (held === "") {
      process.nextTick(() => {
        if (stream.writable) stream.write(held);
        held = "";
      });
    }
    held += `${text}\n`;
  };
}

export function spawnServer([program = "", ...args]: readonly string[], events: ServerEvents): ServerConnection {
  // In a group of its own, so that what npx or a shell started ends with it.
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"], detached: process.platform !== "win32" });
  const kill = (signal: NodeJS.Signals): void => {
    try {
      if (process.platform === "win32" || child.pid === undefined) child.kill(signal);
      else process.kill(-child.pid, signal);
    } catch {
      // It has ended by itself.
    }
  };
  const killNow = (): void => kill("SIGKILL");
  process.once("exit", killNow);
  let problem: string | undefined;
  child.stdin.on("error", () => undefined);
  child.on("error", ({ message }) => (problem = `the server could not be started: ${message}`));
  // What it left running may hold its output open.
  child.on("exit", () => setTimeout(killNow, GRACE_MS).unref());
  const closed = new Promise<void>((resolve) => {
    child.on("close", (status, signal) => {
      const ending = signal ? `was ended by ${signal}` : `exited with status ${String(status)}`;
      events.onEnd(problem ?? (status === 0 ? undefined : `the server ${ending}`));
      resolve();
    });
  });

  async function close(): Promise<void> {
    child.stdin.end();
    const timers = [setTimeout(kill, GRACE_MS, "SIGTERM"), setTimeout(killNow, 2 * GRACE_MS)];
    timers.push(setTimeout(() => child.stdout.destroy(), 3 * GRACE_MS));
    await closed;
    timers.forEach(clearTimeout);
    killNow();
    process.off("exit", killNow);
  }

  readMessages(child.stdout, {
    onText: events.onText,
    onEnd(reason) {
      problem ??= reason && `the server's output cannot be read: ${reason}`;
      void close();
    },
  });
  return { send: createMessageWriter(child.stdin), close };
}
