import { fstatSync, statSync } from "node:fs";
import { errorCode } from "@crossfoot/core";
import { fileError, writeFully } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";

export interface Io {
  /** Results. Pass users' text through `printable` first. */
  out: (text: string) => void;
  /** A line for the person, on stderr. It is made printable for you. */
  say: (line: string) => void;
  /** How far a long run has come, on stderr: a passing line on a terminal, and a lasting one now and then in a log. */
  progress: (line: string) => void;
  /** Output is held until this or the command's end. */
  flush: () => void;
  readonly colour: boolean;
  /** Whether results go to a terminal, and not into a pipe or a file. */
  readonly isTerminal: boolean;
}

const HELD_BYTES = 128 * 1024;
/** In UTF-8, for one unit of UTF-16. */
const MOST_BYTES_A_UNIT = 3;
const PROGRESS_MS = { screen: { first: 500, every: 100 }, log: { first: 5000, every: 10_000 } };

/** Touching process.stdout loads the stream modules, which a run into a file or a pipe can do without. */
function findTerminal(descriptor: 1 | 2): NodeJS.WriteStream | undefined {
  // After a plain fstat of a pipe, Node's next require does not follow symbolic links, and misses pnpm's packages.
  const stats = fstatSync(descriptor, { bigint: true });
  if (!stats.isCharacterDevice() || stats.rdev === statSync("/dev/null", { bigint: true, throwIfNoEntry: false })?.rdev)
    return undefined;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  return stream.isTTY ? stream : undefined;
}

/** Once the reader has gone, as with `| head`, the job goes on quietly so that its exit status stays true. */
function createWriter(
  descriptor: 1 | 2,
  terminal: NodeJS.WriteStream | undefined,
): (content: string | Uint8Array) => void {
  let closed = false;
  return (content) => {
    if (closed || content.length === 0) return;
    try {
      if (terminal) terminal.write(content);
      else writeFully(descriptor, content);
    } catch (error) {
      closed = true;
      const readerLeft = errorCode(error) === "EPIPE" || errorCode(error) === "ECONNRESET";
      if (descriptor === 1 && !readerLeft) throw fileError("write", "the output", error);
    }
  };
}

export function processIo(): Io {
  const [screen, statusScreen] = [findTerminal(1), findTerminal(2)];
  const [writeOut, writeError] = [createWriter(1, screen), createWriter(2, statusScreen)];
  const { NO_COLOR = "", FORCE_COLOR = "", TERM } = process.env;
  // As bytes: in one string, a single character beyond Latin-1 would slow the encoding of all the rest.
  const held = Buffer.allocUnsafe(HELD_BYTES);
  let heldLength = 0;
  let progressShown = false;
  const redrawable = TERM === "dumb" ? undefined : statusScreen;
  const pace = PROGRESS_MS[redrawable ? "screen" : "log"];
  let nextProgress = Date.now() + pace.first;

  function flush(): void {
    if (progressShown) writeError("\r\u001b[K");
    progressShown = false;
    const bytes = held.subarray(0, heldLength);
    heldLength = 0;
    writeOut(bytes);
  }

  return {
    colour: NO_COLOR === "" && (FORCE_COLOR === "" ? screen !== undefined && TERM !== "dumb" : FORCE_COLOR !== "0"),
    isTerminal: screen !== undefined,
    flush,
    out(text) {
      const most = screen ? Infinity : MOST_BYTES_A_UNIT * text.length;
      if (heldLength + most > HELD_BYTES) flush();
      if (most > HELD_BYTES) writeOut(text);
      else heldLength += held.write(text, heldLength);
    },
    say(line) {
      flush();
      writeError(`${printable(line)}\n`);
    },
    progress(line) {
      if (Date.now() < nextProgress) return;
      nextProgress = Date.now() + pace.every;
      progressShown = redrawable !== undefined;
      const text = printable(line);
      writeError(redrawable ? `\r\u001b[K${text.slice(0, (redrawable.columns || 80) - 1)}` : `${text}\n`);
    },
  };
}
