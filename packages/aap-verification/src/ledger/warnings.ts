import { formatCount } from "@crossfoot/core";

const MOST_SHOWN = 5;

/** The warnings of a batch: each once, with the first item that it is about and how many others. */
export class Warnings {
  private readonly found = new Map<string, { first: string; others: number }>();

  /** `noun` is what the batch is made of, such as "row". */
  constructor(private readonly noun: string) {}

  add(item: string, warnings: readonly string[] = []): void {
    for (const warning of warnings) {
      const known = this.found.get(warning);
      if (known) known.others++;
      else this.found.set(warning, { first: item, others: 0 });
    }
  }

  list(): string[] {
    const shown = [...this.found].slice(0, MOST_SHOWN).map(([warning, { first, others }]) => {
      return `${first}${others > 0 ? ` and ${formatCount(others, `other ${this.noun}`)}` : ""}: ${warning}`;
    });
    const more = this.found.size - MOST_SHOWN;
    return more > 0 ? [...shown, `and ${formatCount(more, "more warning")}`] : shown;
  }
}
