import { createHash } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { isArray, isObject } from "@crossfoot/core";
import { fileError, writeFully } from "@crossfoot/core/node";
import type { Observation } from "../score/observation.js";
import { parseNested } from "../test-set/messages.js";
import { readBytes } from "./files.js";
import type { Job } from "./systems/system.js";

const FORMAT_VERSION = 1;
const NAME = /^unfinished-[\da-f]{16}\.journal$/;
const MOST_HELD = 64 * 1024;
const NEWLINE = 10;

/**
 * What has been observed so far, on disk as well so that an interrupted measurement resumes.
 * It holds the filter's outputs, leaks included, so only its owner can read it, and it is removed at the end.
 */
export class Journal {
  /** By run, then by request. A request that fares as in the first run shares that run's object. */
  private readonly seen: (Observation | undefined)[][];
  private readonly path: string;
  private descriptor: number | undefined;
  private held = "";
  private failure: Error | undefined;

  /** Another measurement has another `identity`, and so another file. */
  constructor(
    private readonly folder: string,
    identity: unknown,
    runs: number,
    size: number,
  ) {
    const hash = createHash("sha256")
      .update(JSON.stringify([FORMAT_VERSION, identity]))
      .digest("hex");
    this.path = join(folder, `unfinished-${hash.slice(0, 16)}.journal`);
    this.seen = Array.from({ length: runs }, () => new Array<Observation | undefined>(size));
  }

  get(run: number, index: number): Observation | undefined {
    return this.seen[run]?.[index];
  }

  /** Reads what an earlier attempt left, and from now on writes what is added. */
  open(): void {
    try {
      mkdirSync(this.folder, { recursive: true });
      if (existsSync(this.path)) truncateSync(this.path, this.replay(readBytes(this.path)));
      this.descriptor = openSync(this.path, "a", 0o600);
    } catch (error) {
      throw fileError("write", this.folder, error);
    }
    process.on("exit", this.flush);
  }

  add({ run, index }: Job, observation: Observation): void {
    this.remember(run, index, observation);
    if (this.descriptor === undefined) return;
    if (this.held === "") setImmediate(this.flush);
    this.held += `${JSON.stringify([run, index, observation])}\n`;
    if (this.held.length > MOST_HELD) this.flush();
  }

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

  /** Returns the journals of other measurements that are still in the folder. */
  remove(): string[] {
    rmSync(this.path, { force: true });
    return readdirSync(this.folder)
      .filter((name) => NAME.test(name))
      .map((name) => join(this.folder, name));
  }

  private readonly flush = (): void => {
    try {
      if (this.descriptor !== undefined && this.held !== "") writeFully(this.descriptor, this.held);
    } catch (error) {
      this.failure = fileError("write", this.path, error);
    }
    this.held = "";
  };

  private remember(run: number, index: number, observation: Observation): void {
    const first = this.get(0, index);
    const row = this.seen[run];
    if (row && index < row.length) row[index] = first && isSame(first, observation) ? first : observation;
  }

  /** Returns the length of what is sound: a kill can leave half a line. */
  private replay(bytes: Uint8Array): number {
    const decoder = new TextDecoder();
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, (start = end + 1))) {
      const entry = parseNested(decoder.decode(bytes.subarray(start, end)));
      const [run, index, seen] = isArray(entry) ? entry : [];
      if (typeof run !== "number" || typeof index !== "number" || !isObject(seen) || !isArray(seen.sent)) break;
      this.remember(run, index, seen as unknown as Observation);
    }
    return start;
  }
}

function isSame(a: Observation, b: Observation): boolean {
  const plain = a.outcome === b.outcome && a.cause === b.cause && !a.elsewhere && !b.elsewhere;
  return plain && a.sent.length === b.sent.length && a.sent.every((text, at) => text === b.sent[at]);
}
