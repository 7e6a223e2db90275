/** A small seeded generator: a counter passed through an integer hash. The same seed gives the same set anywhere. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = mix(mix(seed % 2 ** 32) + Math.floor(seed / 2 ** 32));
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return Math.floor((mix(this.state) / 2 ** 32) * limit);
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  pick(items: readonly string[]): string {
    return items[this.below(items.length)] ?? "";
  }

  /** `pattern` with a digit for each `#`. */
  digits(pattern: string): string {
    let text = "";
    for (const character of pattern) text += character === "#" ? String(this.below(10)) : character;
    return text;
  }
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
