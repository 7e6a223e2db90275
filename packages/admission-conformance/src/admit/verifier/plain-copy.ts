/** In characters and values. So small a value is within every limit on size and depth. */
const SMALL = 8192;
const SHALLOW = 16;

/** Several times faster than a trip through JSON text. Undefined for all but small, plain JSON data. */
export function plainCopy(value: unknown): unknown {
  return copied(value, SHALLOW, { left: SMALL });
}

function copied(value: unknown, depth: number, room: { left: number }): unknown {
  room.left -= typeof value === "string" ? value.length + 1 : 1;
  if (room.left < 0 || depth < 0) return undefined;
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (typeof value !== "object") return Number.isFinite(value) ? value : undefined;
  if (Array.isArray(value)) {
    const items = Array.from(value, (item) => copied(item, depth - 1, room));
    return items.includes(undefined) ? undefined : items;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    room.left -= key.length;
    const member = copied(copy[key], depth - 1, room);
    if (member === undefined) return undefined;
    if (typeof member === "object") copy[key] = member;
  }
  return copy;
}
