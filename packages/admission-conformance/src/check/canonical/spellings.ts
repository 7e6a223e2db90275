// VATE's digests tell 1.0 from 1 and keep every digit of a long integer; a JavaScript number does neither. Parsed
// values stay plain data, and the token of each such number is kept here, under the array or object that holds it.
const spellings = new WeakMap<object, Map<string, string>>();

/** Records how `holder[key]` was written. */
export function setSpelling(holder: object, key: string | number, token: string): void {
  const known = spellings.get(holder);
  if (String(Number(token)) === token) known?.delete(String(key));
  else spellings.set(holder, (known ?? new Map<string, string>()).set(String(key), token));
}

/** The JSON token of `value`, which stands at `holder[key]`: as it was read, unless it has been changed since. */
export function spellingOf(value: number, holder?: object, key?: string | number): string {
  const token = holder && spellings.get(holder)?.get(String(key));
  return token !== undefined && Object.is(Number(token), value) ? token : String(value);
}

/** A copy of `holder` with `changes`, whose other numbers are still spelt as they were read. */
export function copyWith<T extends object>(holder: T, changes: Partial<T>): T {
  const copy = Object.assign({ ...holder }, changes);
  const known = spellings.get(holder);
  if (known) spellings.set(copy, new Map(known));
  return copy;
}

export function isIntegerToken(token: string): boolean {
  return /^-?\d+$/.test(token);
}
