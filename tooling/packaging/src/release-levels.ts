const LEVELS = ["none", "patch", "minor", "major"];

interface Changeset {
  id: string;
  releases: readonly { name: string; type: string }[];
}

/**
 * The umbrella re-exports every package, so what breaks or adds to one does the same to it. Changesets would give it
 * only a patch. This lists the changesets that would leave it too low.
 */
export function umbrellaShortfalls(changesets: readonly Changeset[]): string[] {
  const releases = changesets.flatMap(({ id, releases }) => releases.map((release) => ({ id, ...release })));
  const own = releases.filter(({ name }) => name === "crossfoot").map(({ type }) => LEVELS.indexOf(type));
  const level = Math.max(LEVELS.indexOf("patch"), ...own);
  return releases
    .filter(({ type }) => LEVELS.indexOf(type) > level)
    .map(({ id, name, type }) => `.changeset/${id}.md gives ${name} a ${type} release: add "crossfoot": ${type}`);
}
