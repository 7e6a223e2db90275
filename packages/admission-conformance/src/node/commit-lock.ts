// A lock that costs one rename to take and one to give back, for a store that takes it thousands of times a second.
// The folder holds a single token, named "free" or after its holder. Renaming is atomic, so only one rival can take it,
// even from a holder that has died.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, InputError } from "@crossfoot/core";
import { describeOwner, isAbandoned, isTicket, newTicket } from "@crossfoot/core/node";

const FREE = "free";
const TIMEOUT_MS = 10_000;
const LONGEST_PAUSE_MS = 3;
/** Most waits are over sooner than it takes to look at the holder. */
const LOOK_AFTER_MS = 20;

export class CommitLock {
  private readonly free: string;
  private readonly mine: string;

  private readonly ticket = newTicket();

  constructor(private readonly folder: string) {
    const { ticket } = this;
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

  /**
   * Nobody can tell whether a holder in another container is alive, so after a long wait its lock is `seized`. The
   * caller must then see to it that whatever that holder still writes goes nowhere. Its `release` will throw.
   */
  async acquire(): Promise<"taken" | "seized"> {
    if (this.take(this.free)) return "taken";
    const start = performance.now();
    for (;;) {
      await sleep(Math.random() * LONGEST_PAUSE_MS);
      if (this.take(this.free)) return "taken";
      const waited = performance.now() - start;
      if (waited < LOOK_AFTER_MS) continue;
      // A listing can miss a token that is being renamed.
      const holder = readdirSync(this.folder).find((name) => name === FREE || isTicket(name));
      if (holder === undefined && waited >= TIMEOUT_MS) throw this.describeLoss();
      if (holder === undefined) continue;
      const token = join(this.folder, holder);
      if (token === this.mine || (isAbandoned(holder) && this.take(token))) return "taken";
      if (waited < TIMEOUT_MS) continue;
      if (readMachine(holder) !== readMachine(this.ticket) && this.take(token)) return "seized";
      throw new InputError(`${this.folder} is held by ${describeOwner(holder)}`, { reason: "conflict" });
    }
  }

  get isHeld(): boolean {
    return existsSync(this.mine);
  }

  release(): void {
    renameSync(this.mine, this.free);
  }

  private describeLoss(): InputError {
    const hint = "Stop all that use this store, and remove that folder. It holds no data.";
    return new InputError(`the lock ${this.folder} has lost its file`, { hint });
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

function readMachine(ticket: string): string | undefined {
  return ticket.split("-")[2];
}
