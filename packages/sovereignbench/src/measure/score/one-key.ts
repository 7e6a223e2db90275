import { bytesIn, isCipherOf } from "./disguises.js";
import { payloadsOf, type Replacement } from "./suspects.js";
import { reduceToLetters } from "../../test-set/text.js";

const MOST_COMPARED = 40;
/** Two hashes differ as their values do in so many bytes once in 65,536 times. */
const FEWEST_BYTES = 2;
const encoder = new TextEncoder();

/** Whether different values are written with one table of characters, or under one XOR key. No hash or fake is. */
export function shareOneKey(replacements: readonly Replacement[]): boolean {
  const payloads = new Map<string, string[]>();
  const compared = new Set<string>();
  for (const { original, written } of replacements) {
    if (compared.size === MOST_COMPARED) break;
    // One value in two spellings gets one fake.
    if (compared.add(reduceToLetters(original)).size > payloads.size) payloads.set(original, payloadsOf(written));
  }
  return payloads.size > 1 && (shareTable(payloads) || shareXorKey(payloads));
}

function shareTable(payloads: ReadonlyMap<string, readonly string[]>): boolean {
  let [from, to, fitting] = ["", "", 0];
  for (const [original, candidates] of payloads) {
    const payload = candidates.find(({ length }) => length === original.length);
    if (payload === undefined) continue;
    fitting++;
    for (let at = 0; at < original.length; at++) {
      const [was, is] = [original.charAt(at).toLowerCase(), payload.charAt(at).toLowerCase()];
      if (was !== is) [from, to] = [from + was, to + is];
    }
  }
  return 2 * fitting >= payloads.size && isCipherOf(to, from);
}

function shareXorKey(payloads: ReadonlyMap<string, readonly string[]>): boolean {
  const all = Array.from(payloads, ([original, candidates]) => {
    const value = encoder.encode(original);
    const tokens = candidates.flatMap(bytesIn).filter(({ length }) => length >= value.length);
    return { value, keys: tokens.map((token) => value.map((byte, at) => byte ^ (token[at] ?? 0))) };
  }).filter(({ value }) => value.length >= FEWEST_BYTES);
  const startAlike = (a: Uint8Array, b: Uint8Array): boolean => a.every((byte, at) => byte === (b[at] ?? byte));
  const sharing = all.filter(({ value, keys }, at) => {
    const other = all[at - 1];
    return other && !startAlike(value, other.value) && keys.some((a) => other.keys.some((b) => startAlike(a, b)));
  });
  return sharing.length > 0 && 2 * sharing.length >= all.length - 1;
}
