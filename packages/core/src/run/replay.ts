/** Enough that a change to one answer in ten is noticed 19 times in 20. */
const SAMPLE_SIZE = 30;

/**
 * Asks a sample of a journal's entries again, to see that the system is still the one that gave them. Gives the first
 * entry that is now answered differently. The sample has an entry of each `readGroup` value, and is otherwise spread evenly.
 */
export async function findDifferenceOnReplay<Entry>(
  entries: readonly Entry[],
  answersAlike: (entry: Entry) => Promise<boolean>,
  readGroup: (entry: Entry) => string = () => "",
): Promise<Entry | undefined> {
  const ofEachGroup = [...new Map(entries.map((entry) => [readGroup(entry), entry])).values()].slice(0, SAMPLE_SIZE);
  const step = Math.max(1, entries.length / SAMPLE_SIZE);
  const spread = Array.from(
    { length: Math.min(entries.length, SAMPLE_SIZE) },
    (_, at) => entries[Math.floor(at * step)] as Entry,
  );
  for (const entry of new Set([...ofEachGroup, ...spread])) if (!(await answersAlike(entry))) return entry;
  return undefined;
}
