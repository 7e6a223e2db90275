import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { inMebibytes, LIMITS } from "../../check/limits.js";

/** A failed exchange says why, with the end of what the process wrote to stderr. */
export type LineReply =
  { ok: true; line: string } | { ok: false; cause: "timeout" | "exit"; message: string; status?: number };

const STDERR_KEPT = 500;
const GRACE_MS = 1000;
/** What a shell answers for a program that it cannot find. */
const NOT_FOUND = 127;

/**
 * A user's long-lived program, run by the shell, that answers each line on stdin with a line on stdout.
 * After a crash or a hang it is started afresh, so a failure costs one request. Ask one thing at a time.
 */
export class LineProcess {
  private session: Session | undefined;

  constructor(private readonly command: string) {}

  async ask(line: string, timeoutMs: number): Promise<LineReply> {
    if (this.session?.ended !== false) this.session = new Session(this.command);
    return this.session.ask(line, timeoutMs);
  }

  /** Ends the process at once, as after a reply that makes no sense. The next `ask` starts another. */
  restart(): void {
    this.session?.kill();
  }

  /** Closes its stdin, and kills it if it has not ended a second later. */
  async close(): Promise<void> {
    await this.session?.close();
  }
}

/** One life of the program. */
class Session {
  ended = false;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<void>;
  private partial = "";
  private stderr = "";
  private settle: ((reply: LineReply) => void) | undefined;

  constructor(command: string) {
    // In a group of its own, so that killing the shell kills the program too.
    // Loaded here, since it brings in the socket modules, which most commands can start without.
    const { spawn } = process.getBuiltinModule("node:child_process");
    this.child = spawn(command, { shell: true, detached: process.platform !== "win32" });
    this.child.stdin.on("error", () => undefined);
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => this.receive(text));
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    this.child.on("error", (error) => this.fail("exit", `could not be started: ${error.message}`, NOT_FOUND));
    this.closed = new Promise((resolve) => {
      this.child.on("close", (status, signal) => {
        this.fail(
          "exit",
          signal ? `was ended by ${signal}` : `exited with status ${status ?? "unknown"}`,
          status ?? undefined,
        );
        resolve();
      });
    });
    process.once("exit", this.kill);
  }

  ask(line: string, timeoutMs: number): Promise<LineReply> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.fail("timeout", `gave no answer within ${timeoutMs} ms`), timeoutMs);
      this.settle = (reply) => {
        clearTimeout(timer);
        this.settle = undefined;
        resolve(reply);
      };
      this.child.stdin.write(`${line}\n`);
    });
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(this.kill, GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  readonly kill = (): void => {
    if (this.ended) return;
    this.ended = true;
    process.off("exit", this.kill);
    try {
      if (process.platform === "win32" || this.child.pid === undefined) this.child.kill();
      else process.kill(-this.child.pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  };

  /** A line that nobody waits for is dropped, so that it cannot pass for the answer to a later request. */
  private receive(text: string): void {
    const [first = "", ...rest] = text.split("\n");
    const lines = [this.partial + first, ...rest];
    this.partial = lines.pop() ?? "";
    for (const line of lines)
      if (line.trim() !== "") this.settle?.({ ok: true, line: line.replace(/^\ufeff|\r$/g, "") });
    if (this.partial.length > LIMITS.documentSize) {
      this.fail("exit", `wrote a line of more than ${inMebibytes(LIMITS.documentSize)}`);
    }
  }

  private fail(cause: "timeout" | "exit", what: string, status?: number): void {
    const said = this.stderr.trim() === "" ? "" : `; its stderr ends: ${this.stderr.trim()}`;
    this.kill();
    this.settle?.({ ok: false, cause, message: `the command ${what}${said}`, ...(status !== undefined && { status }) });
  }
}
