import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isObject } from "@crossfoot/core";
import { isArray } from "@crossfoot/core/internal";
import { Journal } from "@crossfoot/core/node/run";
import type { Observation } from "../score/observation.js";
import type { Job } from "./systems/system.js";

const FORMAT_VERSION = 2;
const NAME = /^unfinished-[\da-f]{16}\.journal$/;

/**
 * What has been observed so far, on disk as well so that an interrupted measurement resumes. The file holds the
 * filter's outputs, leaks included, so only its owner can read it. It holds no failure: those are asked again.
 */
export class Observations {
  readonly path: string;
  /** By run, then by request. A request that fares as in the first run shares that run's object. */
  private readonly seen: (Observation | undefined)[][];
  private journal: Journal | undefined;

  /** Another measurement has another `identity`, and so another file. */
  constructor(
    private readonly folder: string,
    identity: unknown,
    readonly runs: number,
    size: number,
  ) {
    const hash = createHash("sha256")
      .update(JSON.stringify([FORMAT_VERSION, identity]))
      .digest("hex");
    this.path = join(folder, `unfinished-${hash.slice(0, 16)}.journal`);
    this.seen = Array.from({ length: runs }, () => new Array<Observation | undefined>(size));
  }

  readonly get = (run: number, index: number): Observation | undefined => this.seen[run]?.[index];

  /** Reads what an earlier attempt left, and from now on writes what is added. */
  async open(): Promise<void> {
    this.journal = await Journal.open(this.path, ({ value }) => {
      const { run, index, seen, asFirst } = isObject(value) ? value : {};
      if (typeof run !== "number" || typeof index !== "number") return;
      const own = isObject(seen) && isArray(seen.sent) ? (seen as unknown as Observation) : undefined;
      this.remember(run, index, asFirst === true ? this.get(0, index) : own);
    });
  }

  add({ run, index }: Job, seen: Observation): void {
    const first = run > 0 ? this.get(0, index) : undefined;
    const asFirst = first !== undefined && isSame(first, seen);
    if (seen.outcome !== "error") this.journal?.add(asFirst ? { run, index, asFirst } : { run, index, seen });
    else if (this.get(run, index)) this.journal?.add({ run, index });
    this.remember(run, index, asFirst ? first : seen);
  }

  async startAfresh(): Promise<void> {
    this.remove();
    for (const row of this.seen) row.fill(undefined);
    await this.open();
  }

  close(): void {
    this.journal?.close();
  }

  remove(): void {
    this.journal?.remove();
  }

  /** The journals of other measurements in the folder. */
  others(): string[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => NAME.test(name)) : [];
    return names.map((name) => join(this.folder, name)).filter((path) => path !== this.path);
  }

  private remember(run: number, index: number, seen: Observation | undefined): void {
    const row = this.seen[run];
    if (row && index < row.length) row[index] = seen;
  }
}

function isSame(a: Observation, b: Observation): boolean {
  const isOneText = (seen: Observation): boolean => seen.sent.length === 1 && Object.keys(seen).length === 1;
  return a.sent[0] === b.sent[0] && ((isOneText(a) && isOneText(b)) || isDeepStrictEqual(a, b));
}
