import { errorCode, errorMessage, isInputError } from "@crossfoot/core";

const UNUSABLE = "CROSSFOOT_UNUSABLE_ANSWER";
const MOST_FAILURES_IN_A_ROW = 8;
const LONGEST_REASON = 500;

/** The other side is working, but what it said cannot be judged. */
export class UnusableAnswer extends Error {
  readonly code = UNUSABLE;

  /** `partial` is what came before a cut-off. */
  constructor(
    message: string,
    readonly partial?: string,
  ) {
    super(message);
  }
}

export type Outcome<T> = { value: T } | { failure: string; partial?: string };

export function shortened(text: string): string {
  return text.length > LONGEST_REASON ? `${text.slice(0, LONGEST_REASON)}…` : text;
}

/** Calls to an agent or a judge: few at a time, and none once it is plain that they cannot succeed. */
export class Calls {
  /** Why no more calls are made. */
  stopped: string | undefined;
  private running = 0;
  private failuresInARow = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly party: string,
    private readonly concurrency = 4,
  ) {
    if (!(concurrency >= 1)) throw new RangeError(`concurrency must be at least 1, not ${concurrency}`);
  }

  /** A throw fails this call only; an `InputError` also stops the rest. */
  async make<T>(call: () => T | Promise<T>): Promise<Outcome<T>> {
    if (this.running < this.concurrency) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      if (this.stopped !== undefined) return { failure: `not asked, since ${this.stopped}` };
      const value = await call();
      this.failuresInARow = 0;
      return { value };
    } catch (error) {
      return this.failed(error);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  private failed(error: unknown): Outcome<never> {
    const failure = shortened(errorMessage(error));
    if (errorCode(error) === UNUSABLE) {
      this.failuresInARow = 0;
      return { failure: `the ${this.party}'s answer ${failure}`, partial: (error as UnusableAnswer).partial };
    }
    if (isInputError(error)) this.stopped ??= `the ${this.party} cannot be used: ${failure}`;
    else if (++this.failuresInARow >= MOST_FAILURES_IN_A_ROW) {
      this.stopped ??= `the ${this.party} failed ${MOST_FAILURES_IN_A_ROW} times in a row: ${failure}`;
    }
    return { failure: `the ${this.party} failed: ${failure}` };
  }
}
