const BEYOND_ASCII = /[\x7f-\uffff]/g;
const HIGH_UNIT = /[\ud800-\uffff]/;
const NEEDS_ESCAPE = /[^ !#-[\]-~]/;
const MOST_LAYOUTS = 512;
const LONGEST_LAYOUT = 1000;
const MOST_ALIKE = 8;

/** An object's keys as it lists them, and then sorted, each beside its JSON as the first member and as a later one. */
interface Layout {
  keys: readonly string[];
  members: readonly { key: string; name: string; nextName: string }[];
}

/** By first key. Records of a kind repeat their keys, and sorting and quoting those is most of the work. */
const layouts = new Map<string | undefined, Layout[]>();
let layoutCount = 0;

/** Orders texts by code point, as Python does. JavaScript's own order puts emoji before U+E000 to U+FFFF. */
export function sortByCodePoint(texts: string[]): string[] {
  return HIGH_UNIT.test(texts.join("")) ? texts.sort(compareCodePoints) : texts.sort();
}

function compareCodePoints(a: string, b: string): number {
  for (let index = 0; index < a.length && index < b.length; index++) {
    const difference = (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/** A JSON string in ASCII. */
export function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  return JSON.stringify(text).replace(BEYOND_ASCII, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function layoutOf(object: object): Layout {
  const keys = Object.keys(object);
  for (const known of layouts.get(keys[0]) ?? []) {
    let same = 0;
    while (same < keys.length && known.keys[same] === keys[same]) same++;
    if (same === keys.length && same === known.keys.length) return known;
  }
  const members = sortByCodePoint([...keys]).map((key) => {
    // Joined, so that each is one flat string and not a chain of parts to be walked at every use.
    return { key, name: [quote(key), ":"].join(""), nextName: [",", quote(key), ":"].join("") };
  });
  const layout = { keys, members };
  if (keys.join().length > LONGEST_LAYOUT) return layout;
  if (++layoutCount % MOST_LAYOUTS === 0) layouts.clear();
  layouts.set(keys[0], [layout, ...(layouts.get(keys[0]) ?? []).slice(0, MOST_ALIKE - 1)]);
  return layout;
}
