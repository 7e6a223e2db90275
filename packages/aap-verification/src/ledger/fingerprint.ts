// Drawn afresh in each process, so that nobody can prepare two records that hash alike.
const SEED = (Math.random() * 2 ** 32) | 0;

/** Beyond the code units of any string. */
const TAG = { string: 1 << 16, number: 2 << 16, array: 3 << 16, object: 4 << 16, word: 5 << 16 } as const;
const double = new Float64Array(1);
const unitsOfDouble = new Uint16Array(double.buffer);

/**
 * 32 bits that are equal for equal JSON values, whatever the order of their keys. A ledger keeps this instead of the
 * record, and compares it only between records of one id.
 */
export function fingerprint(value: unknown, state = SEED): number {
  if (typeof value === "string") return hashText(value, stir(state, TAG.string));
  if (typeof value === "number") {
    // Adding 0 turns -0 into 0.
    double[0] = value + 0;
    for (let at = 0; at < 4; at++) state = stir(state, unitsOfDouble[at] ?? 0);
    return stir(state, TAG.number);
  }
  if (typeof value !== "object" || value === null) return hashText(String(value), stir(state, TAG.word));
  if (Array.isArray(value)) {
    state = stir(state, TAG.array + value.length);
    for (const item of value) state = fingerprint(item, state);
    return state;
  }
  // Each member is hashed on its own and the hashes are added up, which makes their order count for nothing.
  let sum = 0;
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) sum = (sum + fingerprint(member, hashText(key, SEED))) | 0;
  }
  return stir(stir(state, TAG.object), sum);
}

function hashText(text: string, state: number): number {
  for (let at = 0; at < text.length; at++) state = stir(state, text.charCodeAt(at));
  return stir(state, text.length);
}

function stir(state: number, word: number): number {
  const product = Math.imul(state ^ word, 0x85ebca6b);
  return product ^ (product >>> 15);
}
