import { formatCount, formatList } from "@crossfoot/core";
import { addUp } from "@crossfoot/core/figures";
import { ask } from "../dom.js";
import { Background } from "../background.js";
import { MOST_BYTES, MOST_FILES } from "../limits.js";
import type { Surveyed } from "../worker/files.js";
import type { Arrival } from "./receive.js";
import { HeldFile } from "./held-file.js";

const MOST_NAMED = 3;
const surveyor = new Background();

/** Copies the files, so that a later change on the disk cannot alter what was verified. */
export async function hold(arrivals: readonly Arrival[], origin: "file" | "trusted"): Promise<HeldFile[]> {
  requireRoom(arrivals.map(({ file }) => file));
  const copies = new Map<string, Blob>();
  for (const { path, file } of arrivals) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${path} cannot be read`);
    });
    // Search results can hold two files of one name.
    let name = path;
    for (let copy = 2; copies.has(name); copy++) name = path.replace(/(\.\w+)?$/, ` (${copy})$1`);
    copies.set(name, new Blob([bytes]));
  }
  const files = await openZips([...copies].map(([path, content]) => ({ path, content })));
  return files.map(
    ({ path, content }) => new HeldFile(origin === "trusted" ? `trusted/${path}` : path, content, origin),
  );
}

async function openZips(files: { path: string; content: Blob }[]): Promise<typeof files> {
  if (!files.some(({ path }) => /\.zip$/i.test(path))) return files;
  // A worker of its own, since a later drop must not abandon this one.
  const unpacker = new Background();
  try {
    const unpacked = (await unpacker.run("unpack", files)) ?? [];
    return unpacked.map(({ path, bytes }) => ({ path, content: new Blob([bytes.slice()]) }));
  } finally {
    unpacker.close();
  }
}

/**
 * The files that the page holds once `incoming` is taken, or `undefined` if the reader cancels.
 * Evidence joins what is there. A record that may be the start of another job does so only if the reader says so.
 */
export async function merge(held: readonly HeldFile[], incoming: readonly HeldFile[]): Promise<HeldFile[] | undefined> {
  const own = held.filter((file) => !isSpare(file));
  const paths = new Set(incoming.map(({ path }) => path));
  const [kept, replaced] = [own.filter(({ path }) => !paths.has(path)), own.filter(({ path }) => paths.has(path))];
  const together = [...kept, ...incoming];
  if (kept.length === 0 || !(await mayBeAnotherJob(own, incoming))) {
    return (await mayDiscard(replaced)) ? requireFit(together) : undefined;
  }
  const detail = [
    `The page already has ${nameFiles(own)}. `,
    replaced.length > 0 && `To check them together, it replaces the earlier ${nameFiles(replaced)}. `,
    describeLoss(own),
  ];
  const answer = await ask(`Check ${nameFiles(incoming)} together with what is here?`, detail, {
    together: "Check together",
    alone: "Start over with the new",
  });
  return answer && requireFit(answer === "together" ? together : [...incoming]);
}

/** An empty editor or an example that was not changed gives way to whatever comes. */
function isSpare({ origin, edited, content }: HeldFile): boolean {
  return origin === "example" ? !edited : origin === "paste" && content.size === 0;
}

/** Asks first if any of the files has text that was never saved. */
export async function mayDiscard(files: readonly HeldFile[]): Promise<boolean> {
  const loss = describeLoss(files);
  return !loss || (await ask("Discard your work?", loss, { discard: "Discard" })) === "discard";
}

/** True for a second record of one kind, or a record of another standard. */
async function mayBeAnotherJob(held: readonly HeldFile[], incoming: readonly HeldFile[]): Promise<boolean> {
  const survey = (files: readonly HeldFile[]): Promise<Surveyed[] | undefined> =>
    surveyor.run(
      "survey",
      files.map(({ sent }) => sent),
    );
  const [here = [], arrived = []] = [await survey(held), await survey(incoming)];
  if (here.length === 0 || arrived.length === 0) return false;
  const shared = (key: "kind" | "standard"): boolean =>
    here.some((one) => arrived.some((other) => one[key] === other[key]));
  return shared("kind") || !shared("standard");
}

function describeLoss(files: readonly HeldFile[]): string | false {
  const unsaved = files.filter((file) => file.unsaved);
  return unsaved.length > 0 && `You have not saved ${nameFiles(unsaved)}.`;
}

function nameFiles(files: readonly HeldFile[]): string {
  return files.length > MOST_NAMED ? formatCount(files.length, "file") : formatList(files.map(({ path }) => path));
}

function requireFit(files: HeldFile[]): HeldFile[] {
  requireRoom(files.map(({ content }) => content));
  return files;
}

function requireRoom(contents: readonly Blob[]): void {
  if (contents.length <= MOST_FILES && addUp(contents, ({ size }) => size) <= MOST_BYTES) return;
  throw new Error("the page holds 5,000 files and 256 MiB at most; the command crossfoot verify takes more");
}
