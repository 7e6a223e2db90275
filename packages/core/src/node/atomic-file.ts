import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../check/errors.js";
import { fileError, writeFully } from "./file-io.js";

/**
 * Writes beside `path` and renames on `commit`, so that a reader or a kill sees the old file or the new one.
 * An existing file keeps its mode and owner, and a symbolic link stays one.
 */
export class AtomicFile {
  /** Where the content is until `commit`. */
  readonly draft: string;
  private readonly target: string;
  private descriptor: number | undefined;

  constructor(
    private readonly path: string,
    options: { mode?: number } = {},
  ) {
    this.target = existsSync(path) ? realpathSync(path) : path;
    const name = `.${basename(this.target).slice(0, 50)}.${Math.random().toString(36).slice(2)}.tmp`;
    this.draft = join(dirname(this.target), name);
    this.attempt(() => {
      const old = statSync(this.target, { throwIfNoEntry: false });
      if (old && !old.isFile())
        throw new InputError(`cannot write ${path}: it is not a plain file`, { reason: "file-access" });
      mkdirSync(dirname(this.target), { recursive: true });
      this.descriptor = openSync(this.draft, "wx", options.mode ?? old?.mode);
      if (old && process.getuid?.() === 0) fchownSync(this.descriptor, old.uid, old.gid);
      if (old) fchmodSync(this.descriptor, options.mode ?? old.mode);
    });
  }

  write(content: string | Uint8Array): void {
    this.attempt(() => writeFully(this.descriptor ?? -1, content));
  }

  commit(): void {
    this.attempt(() => {
      fsyncSync(this.descriptor ?? -1);
      this.close();
      renameSync(this.draft, this.target);
    });
  }

  /** As `commit`, but fails if the file exists, even if another process made it a moment ago. */
  commitAsNew(): void {
    this.attempt(() => {
      fsyncSync(this.descriptor ?? -1);
      linkSync(this.draft, this.target);
      this.discard();
    });
  }

  /** Leaves the old file as it was. Does nothing after `commit`, so it suits a `finally`. */
  discard(): void {
    this.close();
    if (existsSync(this.draft)) rmSync(this.draft);
  }

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private attempt(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.discard();
      throw fileError("write", this.path, error);
    }
  }
}

/** Writes a whole file atomically, making its folder if need be. */
export function writeFileAtomic(path: string, content: string | Uint8Array, options: { mode?: number } = {}): void {
  const file = new AtomicFile(path, options);
  file.write(content);
  file.commit();
}

/** Writes a file that must never be replaced, such as a key. After a failure there is no file, so a retry can make it. */
export function createFile(path: string, content: string | Uint8Array, options: { mode?: number } = {}): void {
  const file = new AtomicFile(path, options);
  file.write(content);
  file.commitAsNew();
}

/** Throws if `output` is one of `inputs`, by whatever name or link. Call it before the work, not after. */
export function refuseToOverwrite(output: string, inputs: readonly (string | undefined)[]): void {
  const identity = (path: string): string | undefined => {
    const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
    return stats && `${stats.dev}:${stats.ino}`;
  };
  const target = identity(output);
  const input = target && inputs.find((path) => path !== undefined && identity(path) === target);
  if (input)
    throw new InputError(`writing ${output} would replace the input ${input}`, {
      reason: "would-overwrite",
      hint: "Name another file.",
    });
}
