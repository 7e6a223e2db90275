import { isArray, isObject } from "@crossfoot/core";

export const PART_SEPARATOR = "\n\n";

/** Keys that give a message its structure and say nothing themselves. */
const STRUCTURE = new Set(["role", "type", "id", "tool_call_id", "name"]);

/** A JSON object, array or string, or else `undefined`. */
export function parseNested(text: string): unknown {
  if (!/^\s*[[{"]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What a chat message says: its content, then the rest, with the arguments of tool calls decoded. */
export function textOfMessage(message: unknown): string {
  const parts: string[] = [];
  const pending: [key: string, value: unknown][] = [["", message]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [key, value] = next;
    if (typeof value === "string") {
      const decoded = key === "arguments" ? parseNested(value) : undefined;
      if (decoded === undefined) parts.push(value);
      else for (const leaf of leavesOf(decoded, false)) parts.push(leaf);
    } else if (isArray(value) || isObject(value)) {
      const members = Object.entries(value).filter(([name]) => !STRUCTURE.has(name));
      members.sort(([a], [b]) => Number(b === "content") - Number(a === "content"));
      for (const member of members.reverse()) pending.push(member);
    }
  }
  return parts.filter((part) => part !== "").join(PART_SEPARATOR);
}

/** Every string and number in a value, in order, with JSON inside strings decoded to any depth. */
export function leavesOf(root: unknown, withKeys: boolean): string[] {
  const leaves: string[] = [];
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === "number") leaves.push(String(value));
    else if (typeof value === "string") {
      const nested = parseNested(value);
      if (nested === undefined) leaves.push(value);
      else pending.push(nested);
    } else if (isArray(value) || isObject(value)) {
      const members = withKeys && isObject(value) ? Object.entries(value).flat() : Object.values(value);
      for (const member of members.reverse()) pending.push(member);
    }
  }
  return leaves;
}
