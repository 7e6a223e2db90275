import { writeFileSync } from "node:fs";
import { join } from "node:path";
import readChangesets from "@changesets/read";

const UMBRELLA = "crossfoot";

/**
 * The umbrella re-exports every package, so what breaks or adds to one does the same to it. Changesets would give it
 * only a patch, so this adds a changeset at the highest level that is pending.
 */
export async function raiseUmbrella(repository: string): Promise<void> {
  const releases = (await readChangesets(repository)).flatMap((changeset) => changeset.releases);
  const level = ["major", "minor"].find((wanted) => releases.some(({ type }) => type === wanted));
  const names = new Set(releases.filter(({ type }) => type === level).map(({ name }) => name));
  if (level === undefined || names.has(UMBRELLA)) return;
  const note = `Includes a ${level} release of ${[...names].join(" and of ")}; see the changelog there.`;
  writeFileSync(join(repository, ".changeset/umbrella-level.md"), `---\n"${UMBRELLA}": ${level}\n---\n\n${note}\n`);
}

// The first step of `npm run release:version`.
if (process.argv[1] === import.meta.filename) await raiseUmbrella(process.cwd());
