import { closeSync, mkdirSync, openSync, rmSync, statSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { stringifyJson } from "../../read/exact-json.js";
import type { SourceRecord } from "../../read/source.js";
import { fileError, writeFully } from "../file-io.js";
import { readAppendOnly } from "./append-only.js";

const MOST_HELD = 64 * 1024;

/**
 * What a run has observed so far, as JSON Lines, so that it can go on after a kill. Entries reach the file within one
 * turn of the event loop, and when the process exits.
 */
export class Journal {
  private held = "";
  private failure: Error | undefined;

  private constructor(
    readonly path: string,
    private descriptor: number | undefined,
  ) {
    process.on("exit", this.flush);
  }

  /**
   * Visits the entries that an earlier attempt left, drops a last line that a kill cut short, and opens the file for
   * more. By default only its owner can read a new journal, as a system's outputs may hold personal data.
   */
  static async open(path: string, visit: (entry: SourceRecord) => void, { mode = 0o600 } = {}): Promise<Journal> {
    const { length, torn, openLine } = await readAppendOnly(path, visit);
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (torn) truncateSync(path, length);
      const journal = new Journal(path, openSync(path, "a", mode));
      if (openLine) journal.held = "\n";
      return journal;
    } catch (error) {
      throw fileError("write", path, error);
    }
  }

  /** Takes an object, not an array. Throws once a write has failed, so that a run does not pay for what it cannot keep. */
  readonly add = (entry: object): void => {
    if (this.failure) throw this.failure;
    if (this.held.length <= 1) setImmediate(this.flush);
    this.held += `${stringifyJson(entry)}\n`;
    if (this.held.length > MOST_HELD) this.flush();
  };

  /** Throws if something could not be written. An empty journal is not left behind. */
  close(): void {
    if (this.descriptor === undefined) return;
    this.flush();
    process.off("exit", this.flush);
    closeSync(this.descriptor);
    this.descriptor = undefined;
    if (statSync(this.path, { throwIfNoEntry: false })?.size === 0) rmSync(this.path);
    if (this.failure) throw this.failure;
  }

  /** For when the results are written, or the entries turn out to be another system's. */
  remove(): void {
    this.held = "";
    this.failure = undefined;
    this.close();
    rmSync(this.path, { force: true });
  }

  private readonly flush = (): void => {
    try {
      if (this.descriptor !== undefined && !this.failure) writeFully(this.descriptor, this.held);
    } catch (error) {
      this.failure = fileError("write", this.path, error);
    }
    this.held = "";
  };
}
