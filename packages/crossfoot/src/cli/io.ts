import { fstatSync, statSync } from "node:fs";
import { errorCode } from "@crossfoot/core";
import { fileError, writeFully } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";

export interface Io {
  /** Results. Pass users' text through `printable` first. */
  out: (text: string) => void;
  /** A line for the person, on stderr. It is made printable for you. */
  say: (line: string) => void;
  /** A passing status line on stderr: only on a terminal, and only once a run has taken a while. */
  progress: (line: string) => void;
  /** Output is held until this or the command's end. */
  flush: () => void;
  readonly colour: boolean;
}

const HELD_CHARACTERS = 64 * 1024;
const FIRST_PROGRESS_MS = 500;
const PROGRESS_INTERVAL_MS = 100;

/** Touching process.stdout loads the stream modules, which a run into a file or a pipe can do without. */
function terminalOf(descriptor: 1 | 2): NodeJS.WriteStream | undefined {
  // After a plain fstat of a pipe, Node's next require does not follow symbolic links, and misses pnpm's packages.
  const stats = fstatSync(descriptor, { bigint: true });
  if (!stats.isCharacterDevice() || stats.rdev === statSync("/dev/null", { bigint: true, throwIfNoEntry: false })?.rdev)
    return undefined;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  return stream.isTTY ? stream : undefined;
}

/** Once the reader has gone, as with `| head`, the job goes on quietly so that its exit status stays true. */
function writerOf(descriptor: 1 | 2, terminal: NodeJS.WriteStream | undefined): (text: string) => void {
  let closed = false;
  return (text) => {
    if (closed || text === "") return;
    try {
      if (terminal) terminal.write(text);
      else writeFully(descriptor, text);
    } catch (error) {
      closed = true;
      const readerLeft = errorCode(error) === "EPIPE" || errorCode(error) === "ECONNRESET";
      if (descriptor === 1 && !readerLeft) throw fileError("write", "the output", error);
    }
  };
}

export function processIo(): Io {
  const [screen, statusScreen] = [terminalOf(1), terminalOf(2)];
  const [writeOut, writeError] = [writerOf(1, screen), writerOf(2, statusScreen)];
  const { NO_COLOR = "", FORCE_COLOR = "", TERM } = process.env;
  let held = "";
  let progressShown = false;
  let nextProgress = Date.now() + FIRST_PROGRESS_MS;

  function flush(): void {
    if (progressShown) writeError("\r\u001b[K");
    progressShown = false;
    const text = held;
    held = "";
    writeOut(text);
  }

  return {
    colour: NO_COLOR === "" && (FORCE_COLOR === "" ? screen !== undefined && TERM !== "dumb" : FORCE_COLOR !== "0"),
    flush,
    out(text) {
      held += text;
      if (screen ?? held.length > HELD_CHARACTERS) flush();
    },
    say(line) {
      flush();
      writeError(`${printable(line)}\n`);
    },
    progress(line) {
      if (!statusScreen || TERM === "dumb" || Date.now() < nextProgress) return;
      nextProgress = Date.now() + PROGRESS_INTERVAL_MS;
      progressShown = true;
      writeError(`\r\u001b[K${printable(line).slice(0, (statusScreen.columns || 80) - 1)}`);
    },
  };
}
