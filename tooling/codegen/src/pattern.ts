// The simple patterns of ids, hashes and codes, taken apart so that quicker code can be written for them.

/** A character or a class of them, and how often it comes. */
export interface Step {
  /** The codes that it takes, all of them ASCII that JSON writes without an escape. */
  codes: number[];
  least: number;
  most: number;
}

const STEP = /(\[(?:[\w.:-]|\\[dw])+\]|\\[d.]|[\w:-])(?:([+*])|\{(\d+)(?:,(\d+))?(,)?\})?/gy;
const ASCII = Array.from({ length: 128 }, (_, code) => code);
const [QUOTE, BACKSLASH] = [0x22, 0x5c];

/** The steps of a pattern such as ^ver_[a-z0-9]{12,}$. Undefined unless one pass, with no going back, decides it. */
export function parsePattern(pattern: string): Step[] | undefined {
  const matches = [...pattern.slice(1).matchAll(STEP)];
  if (`^${matches.map(([text]) => text).join("")}$` !== pattern) return undefined;
  const steps = matches.map(([, atom = "", repeat, least = repeat === "*" ? 0 : 1, most = least, open]) => ({
    codes: ASCII.filter((code) => new RegExp(atom, "u").test(String.fromCharCode(code))),
    least: Number(least),
    most: (repeat ?? open) ? Infinity : Number(most),
  }));
  const isDecided = ({ codes, least, most }: Step, index: number): boolean => {
    const next = steps[index + 1];
    if (codes.includes(QUOTE) || codes.includes(BACKSLASH)) return false;
    return least === most || !next || (next.least > 0 && !next.codes.some((code) => codes.includes(code)));
  };
  return steps.every(isDecided) ? steps : undefined;
}

/** A test that the string `v` fails the pattern. Where only the last step varies in length, tables decide it. */
export function writeMismatch(pattern: string, v: string, declare: (source: string) => string): string {
  const steps = parsePattern(pattern) ?? [];
  const last = steps.pop();
  if (!last || steps.some(({ least, most }) => least !== 1 || most !== 1))
    return `!${declare(String(new RegExp(pattern, "u")))}.test(${v})`;
  return [
    `${v}.length < ${steps.length + last.least} || ${v}.length > ${steps.length + last.most}`,
    ...steps.map(({ codes }, at) => `!(${writeTest(codes, `${v}.charCodeAt(${at})`, declare)})`),
    `!shapeRuntime.hasOnly(${declare(writeTable(last.codes))}, ${v}, ${steps.length})`,
  ].join(" || ");
}

/** Statements that move `at` past the steps in `bytes`, or else run `fail`. */
export function writeSteps(steps: readonly Step[], fail: string, declare: (source: string) => string): string[] {
  const lines = steps.flatMap(({ codes, least, most }) => {
    const test = writeTest(codes, "bytes[at]", declare);
    if (least === 1 && most === 1) return `if (${test}) at++; else ${fail}`;
    const room = most === Infinity ? "" : `at - from < ${most} && `;
    return [`for (from = at; ${room}${test}; ) at++;`, `if (at - from < ${least}) ${fail}`];
  });
  return ["let from;", ...lines];
}

function writeTest(codes: readonly number[], code: string, declare: (source: string) => string): string {
  return codes.length === 1 ? `${code} === ${codes.join()}` : `${declare(writeTable(codes))}[${code}] === 1`;
}

function writeTable(codes: readonly number[]): string {
  const starts = codes.filter((code) => !codes.includes(code - 1));
  const ends = codes.filter((code) => !codes.includes(code + 1));
  return `new Uint8Array(256)${starts.map((start, at) => `.fill(1, ${start}, ${(ends[at] ?? start) + 1})`).join("")}`;
}
