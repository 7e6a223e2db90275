// Drawn afresh in each process, so that nobody can prepare two records that hash alike.
const SEED_A = (Math.random() * 2 ** 32) | 0;
const SEED_B = (Math.random() * 2 ** 32) | 0;

const TAG = { string: 1, number: 2, array: 3, object: 4, true: 5, false: 6, null: 7 } as const;
const asDouble = new Float64Array(1);
const asWords = new Int32Array(asDouble.buffer);

/** Two 32-bit lanes. They are kept in an array so that hashing allocates nothing. */
const lanes = new Int32Array(2);

/** Keys are most of a record's text and always the same few, so their hashes are remembered. */
const KEYS_CACHED = 1024;
const keys = new Array<string | undefined>(KEYS_CACHED).fill(undefined);
const keyLanes = new Int32Array(2 * KEYS_CACHED);

/** 32 bits of a text. */
export function hashText(text: string): number {
  let hash = SEED_A;
  for (let at = 0; at < text.length; at++) hash = stirA(hash, text.charCodeAt(at));
  return stirB(hash, text.length);
}

/**
 * 53 bits that are equal for equal JSON values, whatever the order of their keys. A ledger keeps this instead of the
 * record, and compares it only between records of one id.
 */
export function fingerprint(value: unknown): number {
  absorb(value, SEED_A, SEED_B);
  return ((lanes[0] ?? 0) >>> 11) * 2 ** 32 + ((lanes[1] ?? 0) >>> 0);
}

/** Goes on from the state `a`, `b`, and leaves the new state in `lanes`. */
function absorb(value: unknown, a: number, b: number): void {
  if (typeof value === "string") absorbText(value, a, b);
  else if (typeof value === "number") {
    // Adding 0 turns -0 into 0.
    asDouble[0] = value + 0;
    const low = asWords[0] ?? 0;
    const high = asWords[1] ?? 0;
    close(TAG.number, stirA(stirA(a, low), high), stirB(stirB(b, low), high));
  } else if (typeof value === "boolean") close(value ? TAG.true : TAG.false, a, b);
  else if (typeof value !== "object" || value === null) close(TAG.null, a, b);
  else if (Array.isArray(value)) {
    close(TAG.array, a, b);
    for (const item of value) absorb(item, lanes[0] ?? 0, lanes[1] ?? 0);
    close(value.length, lanes[0] ?? 0, lanes[1] ?? 0);
  } else absorbMembers(value as Record<string, unknown>, a, b);
}

/** Each member is hashed on its own and the hashes are added up, which makes their order count for nothing. */
function absorbMembers(object: Record<string, unknown>, a: number, b: number): void {
  let sumA = 0;
  let sumB = 0;
  for (const key in object) {
    const member = object[key];
    if (member === undefined) continue;
    const slot = findKeySlot(key);
    if (typeof member === "string") absorbText(member, keyLanes[slot] ?? 0, keyLanes[slot + 1] ?? 0);
    else absorb(member, keyLanes[slot] ?? 0, keyLanes[slot + 1] ?? 0);
    sumA = (sumA + (lanes[0] ?? 0)) | 0;
    sumB = (sumB + (lanes[1] ?? 0)) | 0;
  }
  close(TAG.object, stirA(a, sumA), stirB(b, sumB));
}

function findKeySlot(key: string): number {
  const { length } = key;
  const index = length === 0 ? 0 : (length * 67 + key.charCodeAt(0) * 29 + key.charCodeAt(length >> 1)) % KEYS_CACHED;
  if (keys[index] !== key) {
    absorbText(key, SEED_A, SEED_B);
    keys[index] = key;
    keyLanes.set(lanes, 2 * index);
  }
  return 2 * index;
}

function absorbText(text: string, a: number, b: number): void {
  const { length } = text;
  for (let at = 1; at < length; at += 2) {
    const pair = text.charCodeAt(at - 1) | (text.charCodeAt(at) << 16);
    a = stirA(a, pair);
    b = stirB(b, pair);
  }
  const odd = length % 2 === 1 ? text.charCodeAt(length - 1) : 0;
  close(TAG.string + 8 * length, stirA(a, odd), stirB(b, odd));
}

function close(tag: number, a: number, b: number): void {
  lanes[0] = stirA(stirA(a, tag), b);
  lanes[1] = stirB(stirB(b, tag), a);
}

function stirA(state: number, word: number): number {
  const product = Math.imul(state ^ word, 0x85ebca6b);
  return product ^ (product >>> 15);
}

function stirB(state: number, word: number): number {
  const product = Math.imul((state + word) | 0, 0xc2b2ae35);
  return product ^ (product >>> 13);
}
