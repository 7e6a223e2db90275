// A lock that costs one rename to take and one to give back, for a store that takes it thousands of times a second.
// The folder holds a single token, named "free" or after its holder. Renaming is atomic, so only one rival can take it,
// even from a holder that has died.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, InputError } from "@crossfoot/core";
import { describeOwner, isAbandoned, newTicket } from "@crossfoot/core/node";

const FREE = "free";
const TIMEOUT_MS = 5000;
const LONGEST_PAUSE_MS = 3;
/** Most waits are over sooner than it takes to look at the holder. */
const LOOK_AFTER_MS = 20;

export class CommitLock {
  private readonly free: string;
  private readonly mine: string;

  constructor(private readonly folder: string) {
    const ticket = newTicket();
    [this.free, this.mine] = [join(folder, FREE), join(folder, ticket)];
    if (existsSync(folder)) return;
    // The folder appears together with its token, so there can never be two.
    const draft = `${folder}.${ticket}`;
    mkdirSync(draft);
    try {
      writeFileSync(join(draft, FREE), "");
      renameSync(draft, folder);
    } catch (error) {
      rmSync(draft, { recursive: true });
      if (!existsSync(folder)) throw error;
    }
  }

  async acquire(): Promise<void> {
    if (this.take(this.free)) return;
    const start = performance.now();
    for (;;) {
      await sleep(Math.random() * LONGEST_PAUSE_MS);
      if (this.take(this.free)) return;
      const waited = performance.now() - start;
      if (waited < LOOK_AFTER_MS) continue;
      const [holder = FREE] = readdirSync(this.folder);
      const token = join(this.folder, holder);
      if (token === this.mine || (isAbandoned(holder) && this.take(token))) return;
      if (waited < TIMEOUT_MS) continue;
      const hint = `If that process is gone, rename ${token} to ${FREE}.`;
      throw new InputError(`${this.folder} is held by ${describeOwner(holder)}`, { reason: "conflict", hint });
    }
  }

  release(): void {
    renameSync(this.mine, this.free);
  }

  private take(token: string): boolean {
    try {
      renameSync(token, this.mine);
      return true;
    } catch (error) {
      if (errorCode(error) === "ENOENT") return false;
      throw error;
    }
  }
}
