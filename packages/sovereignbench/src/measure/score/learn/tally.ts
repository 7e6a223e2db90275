/** Keeps a pattern quick to match, whatever a filter writes. */
const MOST_KEPT = 300;

export class Tally extends Map<string, number> {
  add(key: string): void {
    this.set(key, this.count(key) + 1);
  }

  count(key: string): number {
    return this.get(key) ?? 0;
  }

  /** The commonest keys that were seen so often, longest first: a pattern takes the first alternative that matches. */
  seen(times = 1): string[] {
    const entries = [...this].filter(([, count]) => count >= times).sort((a, b) => b[1] - a[1]);
    return entries
      .slice(0, MOST_KEPT)
      .map(([key]) => key)
      .sort((a, b) => b.length - a.length);
  }
}

/** Drops the like of `IFUECREDIT_CARD`, which is what is left of a value and then the label `CREDIT_CARD`. */
export function withoutGlued(labels: readonly string[]): string[] {
  const isGlued = (label: string, other: string): boolean => {
    const at = label === other || other.length < 3 ? -1 : label.indexOf(other);
    return at >= 0 && /\p{L}/u.test(label.charAt(at - 1) + label.charAt(at + other.length));
  };
  return labels.filter((label) => !labels.some((other) => isGlued(label, other)));
}
