import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isArray, isObject, sameJson } from "@crossfoot/core";
import { sha256Hex } from "@crossfoot/core/hash";
import { Journal } from "@crossfoot/core/node/run";
import type { Observation } from "../measure/observation.js";
import type { Job } from "./systems/system.js";

const FORMAT_VERSION = 2;

/** The journals of the unfinished measurements in a folder. */
export function listJournals(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /^unfinished.*\.journal$/.test(name))
    .map((name) => join(folder, name));
}

/** Most observations are one text and no more. They are held as that text, which takes far less memory. */
type Entry = Observation | string;

/**
 * What has been observed so far, on disk as well so that an interrupted measurement resumes. The file holds the
 * filter's outputs, leaks included, so only its owner can read it. It holds no failure: those are asked again.
 */
export class Observations {
  readonly path: string;
  /** By run, then by request. A request that fares as in the first run shares that run's entry. */
  private readonly seen: (Entry | undefined)[][];
  private lastText: Observation = { sent: [] };
  private journal: Journal | undefined;

  /** Another measurement has another `identity`, and so another file. */
  constructor(
    folder: string,
    identity: unknown,
    readonly runs: number,
    size: number,
  ) {
    const hash = sha256Hex(JSON.stringify([FORMAT_VERSION, identity]));
    this.path = join(folder, `unfinished-${hash.slice(0, 16)}.journal`);
    this.seen = Array.from({ length: runs }, () => new Array<Entry | undefined>(size));
  }

  /** Asked for one request's runs in a row, it gives one object for those that fared alike. */
  readonly get = (run: number, index: number): Observation | undefined => {
    const entry = this.seen[run]?.[index];
    if (typeof entry !== "string") return entry;
    return this.lastText.sent[0] === entry ? this.lastText : (this.lastText = { sent: [entry] });
  };

  has(run: number, index: number): boolean {
    return this.seen[run]?.[index] !== undefined;
  }

  /** Reads what an earlier attempt left, and from now on writes what is added. */
  async open(): Promise<void> {
    this.journal = await Journal.open(this.path, ({ value }) => {
      const { run, index, seen, asFirst } = isObject(value) ? value : {};
      if (typeof run !== "number" || typeof index !== "number") return;
      const own = isObject(seen) && isArray(seen.sent) ? (seen as unknown as Observation) : undefined;
      this.remember(run, index, asFirst === true ? this.seen[0]?.[index] : own && toEntry(own));
    });
  }

  add({ run, index, request }: Job, seen: Observation): void {
    const [first, entry] = [run > 0 ? this.seen[0]?.[index] : undefined, toEntry(seen)];
    const asFirst = sameJson(first, entry);
    if (seen.outcome !== "error") this.journal?.add(asFirst ? { run, index, asFirst } : { run, index, seen });
    else if (this.has(run, index)) this.journal?.add({ run, index });
    this.remember(run, index, asFirst ? first : entry === request.text ? request.text : entry);
  }

  async startAfresh(): Promise<void> {
    this.remove();
    this.forget();
    await this.open();
  }

  /** Frees the memory. The file stays. */
  forget(): void {
    for (const row of this.seen) row.fill(undefined);
  }

  close(): void {
    this.journal?.close();
  }

  remove(): void {
    this.journal?.remove();
  }

  private remember(run: number, index: number, entry: Entry | undefined): void {
    const row = this.seen[run];
    if (row && index < row.length) row[index] = entry;
  }
}

function toEntry(seen: Observation): Entry {
  return (seen.sent.length === 1 && Object.keys(seen).length === 1 ? seen.sent[0] : undefined) ?? seen;
}
