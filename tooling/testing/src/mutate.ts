import fc from "fast-check";

export const SEED = 20_260_101;

type Container = Record<string, unknown>;

const ODD_VALUES: unknown[] = [
  ...[null, true, false, 0, 1, -1, 0.5, 1.5, -0.001, 1.001, 100, 1e21, "", " ", "x", "0.5", "😀", [], {}, [[]], [{}]],
  ...["2026-02-28", "2026-02-30", "2024-02-29T00:00:00Z", "2026-02-29T00:00:00Z", "2026-01-01T00:00:00"],
  ...["2016-12-31T23:59:60Z", "2026-01-01T00:00:00.5+05:30", "https://example.com/a", "example.com", "1.2.3"],
];

function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

function listSlots(value: unknown): [Container, string][] {
  if (!isContainer(value)) return [];
  return Object.keys(value).flatMap((key): [Container, string][] => [[value, key], ...listSlots(value[key])]);
}

/** The values that a schema names, and those just beside its bounds. */
function listSchemaValues(schema: unknown): unknown[] {
  return listSlots(schema).flatMap(([parent, key]): unknown[] => {
    const value = parent[key];
    if (key === "enum" && Array.isArray(value)) return value;
    if (key === "const") return [value];
    return /^(min|max)imum$/.test(key) && typeof value === "number" ? [value, value - 1, value + 1] : [];
  });
}

function listSchemaKeys(schema: unknown): string[] {
  return listSlots(schema).flatMap(([parent, key]) =>
    key === "properties" && isContainer(parent[key]) ? Object.keys(parent[key]) : [],
  );
}

function nudge(value: unknown, choice: number): unknown {
  if (typeof value === "number") return [-value, value + 1, value * 100, value + 0.5, String(value)][choice % 5];
  if (typeof value === "string") {
    return [value.slice(1), value.slice(0, -1), `${value}0`, value.toUpperCase(), `${value}\n`][choice % 5];
  }
  if (!Array.isArray(value)) return [value];
  const items = value as unknown[];
  return [items.slice(1), items.slice(0, 1), [...items, ...structuredClone(items.slice(0, 1))]][choice % 3];
}

/** Copies of the samples with one to three random changes, drawing on the keys and values that `schema` names. */
export function mutations(samples: readonly unknown[], schema: unknown = {}): fc.Arbitrary<unknown> {
  const change = fc.record({
    action: fc.constantFrom("remove", "replace", "nudge", "add", "rename"),
    slot: fc.noBias(fc.nat()),
    choice: fc.nat(),
    key: fc.constantFrom("extra", ...listSchemaKeys(schema)),
    value: fc.oneof(fc.constantFrom(...ODD_VALUES), fc.constantFrom(null, ...listSchemaValues(schema))),
  });
  const changes = fc.oneof(fc.tuple(change), fc.array(change, { minLength: 1, maxLength: 3 }));
  return fc.tuple(fc.constantFrom(...samples), changes).map(([sample, steps]) => {
    const record = structuredClone(sample);
    for (const { action, slot, choice, key, value } of steps) {
      const slots = listSlots(record);
      const [parent, name] = slots[slot % slots.length] ?? [{}, ""];
      if (action === "replace") parent[name] = structuredClone(value);
      else if (action === "nudge") parent[name] = nudge(parent[name], choice);
      else if (Array.isArray(parent)) parent.splice(Number(name), 1);
      else if (action === "add") parent[key] = structuredClone(value);
      else {
        if (action === "rename") parent[`${name}s`] = parent[name];
        Reflect.deleteProperty(parent, name);
      }
    }
    return record;
  });
}
