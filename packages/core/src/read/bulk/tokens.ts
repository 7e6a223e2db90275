// At every point of these patterns the next character decides what follows, so a match fails in linear time.
const PLAIN = String.raw`[^"\\\0-\x1f]*`;
const CHARACTERS = String.raw`${PLAIN}(?:\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})${PLAIN})*`;
/** Too short to be infinite. */
const NUMBER = String.raw`-?(?:0|[1-9]\d{0,30})(?:\.\d+)?(?:[eE][+-]?\d\d?)?`;
const DEEPEST_CONTAINER = 4;

/** Only finds where a container ends. `JSON.parse` judges what is in it. */
function container(depth: number): string {
  const between = String.raw`[^"[\]{}]*`;
  const inner = depth > 1 ? `|${container(depth - 1)}` : "";
  return String.raw`[[{]${between}(?:(?:"[^"\\]*(?:\\.[^"\\]*)*"${inner})${between})*[\]}]`;
}

/** Each has one capture. */
export const TOKENS = {
  string: `"(${CHARACTERS})"`,
  number: `(${NUMBER})`,
  // A capture of one character costs no memory.
  boolean: "(?=([tf]))(?:true|false)",
  json: `("${CHARACTERS}"|${NUMBER}|true|false|null|${container(DEEPEST_CONTAINER)})`,
} as const;

/** For a list of plain words. */
export function choiceToken(choices: readonly unknown[] | undefined): string | undefined {
  const plain = choices?.every((choice) => typeof choice === "string" && /^[\w-]+$/.test(choice));
  return plain ? `"(${[...new Set(choices)].join("|")})"` : undefined;
}

const CLASS = String.raw`(?:\\d|\[(?:a-[zf]|A-[ZF]|0-9|_)+-?\])`;
const RUN = String.raw`${CLASS}(?:\+|\{\d\d?,?\})`;
/** A prefix, then runs with dots between them. These match in one way only, and never a quote or a backslash. */
const SIMPLE_PATTERN = new RegExp(String.raw`^\^([\w:-]*${RUN}(?:\\\.${RUN})*)\$$`);
const COUNTED = new RegExp(String.raw`(${CLASS})\{(\d+)(,?)\}`, "g");

/** For a schema's pattern that is simple enough to stand inside a line's. Counts are spelt out, which runs faster. */
export function patternToken(pattern = ""): string | undefined {
  const spelt = (_: string, one: string, count: string, open: string): string =>
    one.repeat(Number(count)) + (open && `${one}*`);
  const body = SIMPLE_PATTERN.exec(pattern)?.[1];
  return body && `"(${body.replace(COUNTED, spelt)})"`;
}
