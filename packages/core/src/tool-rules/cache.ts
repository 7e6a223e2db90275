// Remembers what a function gave, for those that are asked the same few things at every call.
import type { ASTNode } from "@marcbachmann/cel-js";

/** For a function of a name, a key or a pattern. Input may have any number of those, so at `most` it starts afresh. */
export function cacheByWord<T>(compute: (word: string) => T, most = 10_000): (word: string) => T {
  const known = new Map<string, { value: T }>();
  return (word) => {
    let entry = known.get(word);
    if (!entry) {
      if (known.size === most) known.clear();
      known.set(word, (entry = { value: compute(word) }));
    }
    return entry.value;
  };
}

/** Each explanation of a broken rule asks the same of the same nodes. */
export function cacheByNode<T>(compute: (node: ASTNode) => T): (node: ASTNode) => T {
  const known = new WeakMap<ASTNode, T>();
  return (node) => {
    const value = known.get(node) ?? compute(node);
    known.set(node, value);
    return value;
  };
}
