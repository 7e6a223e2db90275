// Seeded values, and the ways in which programs write JSON. Every run measures the same bytes.
import { createHash } from "node:crypto";

let state = 1;

/** Each input starts from its own name, so it does not depend on which rows were chosen. */
export function reseed(name: string): void {
  state = 1 + createHash("sha256").update(name).digest().readUIntBE(0, 3);
}

export const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
export const below = (limit: number): number => Math.floor(random() * limit);
export const pick = <Item>(...items: Item[]): Item => items[below(items.length)] as Item;
export const repeat = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
export const hex = (length: number): string =>
  repeat(Math.ceil(length / 7), () => (2 ** 28 + below(2 ** 28)).toString(16).slice(1))
    .join("")
    .slice(0, length);

const ENGLISH = "the a my order parcel was is not yet late please check why again today thanks for and it came broken";
const OTHERS = [
  "die Größe passt überhaupt nicht und ich möchte für später tauschen",
  "le reçu n’est pas arrivé à l’adresse indiquée déjà",
  "注文 した 商品 が まだ 届いて いません 確認 して ください",
  'заказ ещё не пришёл 🙂 "срочно" спасибо',
];
const LANGUAGES = [...repeat(12, () => ENGLISH), ...OTHERS].map((text) => text.split(" "));

/** Mostly short, with a long tail. One text in four is not English. */
export function prose(usualWords: number): string {
  const words = pick(...LANGUAGES);
  return repeat(Math.ceil(-usualWords * Math.log(random())), () => words[below(words.length)]).join(" ");
}

export type Writer = (record: unknown) => string;

function createWriter(comma: string, colon: string, order: (keys: string[]) => string[]): Writer {
  return function write(value): string {
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(write).join(comma)}]`;
    const fields = value as Record<string, unknown>;
    const keys = order(Object.keys(fields).filter((key) => fields[key] !== undefined));
    return `{${keys.map((key) => `"${key}"${colon}${write(fields[key])}`).join(comma)}}`;
  };
}

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const spaced = createWriter(", ", ": ", (keys) => keys);
const python: Writer = (record) => spaced(record).replace(/[\u0080-\uffff]/g, escapeUnit);
const go = createWriter(",", ":", (keys) => keys.sort());
const postgres = createWriter(", ", ": ", (keys) => keys.sort().sort((a, b) => a.length - b.length));

export const writeCompact: Writer = (record) => JSON.stringify(record);
/** Lines from four programs, each with its own spacing, order of keys and escapes. */
export const writeMixed: Writer = (record) => pick(writeCompact, python, go, postgres)(record);
/** The generated parser gives up at an escape in a key, here the last one that has an underscore. */
export const writeOddly: Writer = (record) => writeCompact(record).replace(/^(.*)_(?=\w+":)/, "$1\\u005f");
