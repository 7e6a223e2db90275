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
  leak(ofValues: readonly (readonly LeakGroup[])[]): LeakGroup[] {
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
  ranked(): LeakGroup[] {
    const classes = this.index.get("class")?.get(undefined) ?? new Map<string, LeakGroup>();
    const total = [...classes.values()].reduce((sum, { values }) => sum + values, 0);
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
