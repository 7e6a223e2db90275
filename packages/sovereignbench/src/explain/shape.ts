const LONGEST_SHAPE = 40;

export const SHAPE_KEY = "d is a digit; X, x and L are runs of capitals, small letters and letters without case";

/**
 * `d` for each digit, `X` for a run of capitals, `x` for a run of small letters, and `L` for a run of letters that have
 * no case. Other characters stay, so `Ann Lee` is `Xx Xx` and `4111 1111` is `dddd dddd`.
 */
export function shapeOf(value: string): string {
  let [shape, last] = ["", ""];
  for (const character of value) {
    const symbol = symbolOf(character);
    if (symbol === "" || (symbol === last && "XxL ".includes(symbol))) continue;
    if (shape.length >= LONGEST_SHAPE) return `${shape}…`;
    shape += last = symbol;
  }
  return shape;
}

const symbols = new Map<string, string>();
const KINDS: readonly [RegExp, string][] = [
  [/\p{N}/u, "d"],
  [/\p{Lu}|\p{Lt}/u, "X"],
  [/\p{Ll}/u, "x"],
  [/\p{L}/u, "L"],
  [/\p{M}/u, ""],
  [/\s/, " "],
];

function symbolOf(character: string): string {
  let symbol = symbols.get(character);
  if (symbol === undefined)
    symbols.set(character, (symbol = KINDS.find(([kind]) => kind.test(character))?.[1] ?? character));
  return symbol;
}

/** The properties of a value that patterns and models often miss. */
export function traitsOf(value: string, shape: string): string[] {
  const traits: string[] = [];
  // Case says something of a name, and nothing of an address or a code.
  if (shape.includes("x") !== shape.includes("X") && !/[d@]/.test(shape))
    traits.push(shape.includes("x") ? "lower case" : "upper case");
  if (!/[^ -~]/.test(value)) return traits;
  if (/\p{sc=Latin}\p{M}|(?![A-Za-z])\p{sc=Latin}/u.test(value)) traits.push("accented");
  if (/(?!\p{sc=Latin}|\p{sc=Common})\p{L}/u.test(value)) traits.push("not in Latin script");
  if (/(?![0-9])\p{Nd}/u.test(value)) traits.push("digits other than 0-9");
  if (/[\r\n]/.test(value)) traits.push("has a line break");
  return traits;
}
