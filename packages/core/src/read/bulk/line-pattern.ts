import { isObject, type JsonObject } from "../../json.js";
import { closest } from "../../suggest.js";
import type { Slot } from "./slots.js";
import { TOKENS } from "./tokens.js";

const PLAIN_KEY = /^[\w:@/-]{1,60}$/;
const MOST_KEYS = 64;

/** A key that an open object has beside those of its schema. */
export interface Extra {
  /** The keys that lead to the object. */
  path: readonly string[];
  key: string;
  group: number;
}

export interface LinePattern {
  source: string;
  /** By slot. A slot that was never seen has a group that captures nothing. */
  groups: Int32Array;
  extras: Extra[];
}

/** The order in which a writer puts the keys of each object, as far as its records have shown it. */
export class KeyOrder {
  private readonly orders = new Map<Slot, string[]>();

  constructor(private readonly root: Slot) {}

  /** Takes a record that fits the schema. */
  learn(record: JsonObject, slot = this.root): void {
    const order = this.orders.get(slot) ?? [];
    this.orders.set(slot, order);
    let next = 0;
    for (const [key, value] of Object.entries(record)) {
      const member = slot.members.get(key);
      if (member?.type === "object" && isObject(value)) this.learn(value, member);
      const at = order.indexOf(key);
      if (at >= next) next = at + 1;
      else if (at >= 0) order.splice(next - 1, 0, ...order.splice(at, 1));
      else if (canHold(slot, key) && order.length < MOST_KEYS) order.splice(next++, 0, key);
    }
  }

  /** Whether a line of this order can have all these keys at its top. */
  canHave(keys: readonly string[]): boolean {
    return keys.every((key) => this.orders.get(this.root)?.includes(key));
  }

  /** Matches a line with those keys in that order. No key stands in it twice, which rules out duplicates. */
  pattern(): LinePattern {
    const groups: number[] = [];
    const extras: Extra[] = [];
    let count = 0;
    const objectSource = (slot: Slot, path: readonly string[]): string => {
      const order = this.orders.get(slot) ?? [];
      const anchor = order.findIndex((key) => slot.members.get(key)?.required);
      const members = order.map((key, at) => {
        const member = slot.members.get(key);
        if (!member) extras.push({ path, key, group: ++count });
        else if (member.type !== "object" || !member.required) groups[member.index] = ++count;
        const mark = member?.required ? "" : "()";
        const value =
          member?.type === "object" ? mark + objectSource(member, [...path, key]) : (member?.token ?? TOKENS.json);
        const source = withComma(`"${key}": ?${value}`, at, anchor);
        return member?.required ? source : `(?:${source})?`;
      });
      // The builder counts on every required key.
      const complete = [...slot.members].every(([key, { required }]) => !required || order.includes(key));
      return String.raw`${complete ? "" : "(?!)"}\{${members.join("")}\}`;
    };
    const source = String.raw`^${objectSource(this.root, [])}\r?$(\0)?`;
    return {
      source,
      extras,
      groups: Int32Array.from({ length: sizeOf(this.root) }, (_, at) => groups[at] ?? count + 1),
    };
  }
}

/** A comma stands on the side that faces `anchor`, a member that is always there. Without one, it takes a look ahead. */
function withComma(member: string, at: number, anchor: number): string {
  if (anchor < 0) return String.raw`${member}(?:, ?(?=")|(?=\}))`;
  return at < anchor ? `${member}, ?` : at > anchor ? `, ?${member}` : member;
}

/** A key that looks misspelt is left to the plain path, which may warn of it. */
function canHold({ members, open }: Slot, key: string): boolean {
  if (!PLAIN_KEY.test(key) || key in Object.prototype) return false;
  return members.has(key) || (open && closest(key, [...members.keys()], true) === undefined);
}

function sizeOf(slot: Slot): number {
  return [...slot.members.values()].reduce((size, member) => size + sizeOf(member), 1);
}
