import { addUp } from "@crossfoot/core/figures";

/** What a group's values have in common. */
export type GroupKind = "class" | "extent" | "shape" | "trait" | "tag" | "place" | "language";

export interface LeakGroup {
  by: GroupKind;
  /** Extents, shapes and traits are grouped within a class. Tags, places and languages span all classes. */
  class?: string;
  /** Such as `EMAIL`, `missed in part`, `dddd dddd` or `de`. */
  name: string;
  /** The requests that would stop leaking if the group were fixed: every value that leaks in them is in the group. */
  clears: number;
  /** The requests in which a value of the group leaks. */
  requests: number;
  leakingValues: number;
  /** All the values of this kind, protected ones included. For an extent, all those of the class. */
  values: number;
}

export class Groups {
  private readonly all: LeakGroup[] = [];
  private readonly index = new Map<GroupKind, Map<string | undefined, Map<string, LeakGroup>>>();

  /** The group, with one more value counted in it. */
  count(by: GroupKind, name: string, within?: string): LeakGroup {
    let byClass = this.index.get(by);
    if (!byClass) this.index.set(by, (byClass = new Map<string | undefined, Map<string, LeakGroup>>()));
    let byName = byClass.get(within);
    if (!byName) byClass.set(within, (byName = new Map<string, LeakGroup>()));
    let group = byName.get(name);
    if (!group) {
      byName.set(name, (group = { by, class: within, name, clears: 0, requests: 0, leakingValues: 0, values: 0 }));
      this.all.push(group);
    }
    group.values++;
    return group;
  }

  /** Takes the groups of each value that leaks in one request, and returns them without repeats. */
  countLeaks(ofValues: readonly (readonly LeakGroup[])[]): LeakGroup[] {
    const counts = new Map<LeakGroup, number>();
    for (const groups of ofValues) for (const group of groups) counts.set(group, (counts.get(group) ?? 0) + 1);
    for (const [group, count] of counts) {
      group.leakingValues += count;
      group.requests++;
      if (count === ofValues.length) group.clears++;
    }
    return [...counts.keys()];
  }

  /** The groups that leak, by how many requests each clears. One that only repeats its class or the total is left out. */
  rank(): LeakGroup[] {
    const classes = this.index.get("class")?.get(undefined) ?? new Map<string, LeakGroup>();
    const total = addUp([...classes.values()], ({ values }) => values);
    const sizeAround = (group: LeakGroup): number =>
      group.class === undefined ? total : (classes.get(group.class)?.values ?? 0);
    for (const group of this.all) if (group.by === "extent") group.values = sizeAround(group);
    const saysMore = (group: LeakGroup): boolean =>
      !["trait", "place", "language"].includes(group.by) || group.values < sizeAround(group);
    return this.all
      .filter((group) => group.leakingValues > 0 && saysMore(group))
      .sort((a, b) => b.clears - a.clears || b.leakingValues - a.leakingValues || a.values - b.values);
  }
}

/** Such as `PERSON, accented` or `language de`. */
export function describeGroup({ by, class: within, name }: LeakGroup): string {
  if (by === "class") return name;
  if (within === undefined) return `${by} ${name}`;
  return by === "shape" ? `${within} like ${name}` : `${within}, ${name}`;
}

/** The kinds of group that are listed together. */
export const GROUP_SECTIONS: readonly (readonly [heading: string, kinds: readonly GroupKind[]])[] = [
  ["By class", ["class"]],
  ["Missed whole or in part", ["extent"]],
  ["By shape of the value", ["shape", "trait"]],
  ["By tag", ["tag"]],
  ["By place in the request", ["place"]],
  ["By language", ["language"]],
];

const LONGEST_SHAPE = 40;

export const SHAPE_KEY = "d is a digit; X, x and L are runs of capitals, small letters and letters without case";

/**
 * `d` for each digit, `X` for a run of capitals, `x` for a run of small letters, and `L` for a run of letters that have
 * no case. Other characters stay, so `Ann Lee` is `Xx Xx` and `4111 1111` is `dddd dddd`.
 */
export function describeShape(value: string): string {
  let [shape, last] = ["", ""];
  for (const character of value) {
    const symbol = toSymbol(character);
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

export function toSymbol(character: string): string {
  let symbol = symbols.get(character);
  if (symbol === undefined)
    symbols.set(character, (symbol = KINDS.find(([kind]) => kind.test(character))?.[1] ?? character));
  return symbol;
}

/** The properties of a value that patterns and models often miss. */
export function listTraits(value: string, shape: string): string[] {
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
