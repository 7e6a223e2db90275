// What becomes of a folder in which a probe or a judge did not finish.
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileError } from "@crossfoot/core/node";
import { differenceOnReplay } from "@crossfoot/core/run";
import { type Run, Transcripts } from "../probe/cases.js";
import { copyOf } from "../probe/converse.js";
import { type Agent, answerOf } from "../judge/reply.js";
import { partsOfId, SMALL_TALK_ARM } from "../probe/script.js";
import { TRANSCRIPTS } from "../probe/stored.js";
import type { Exchange } from "../check/schema/index.js";
import { alreadyThere, readRun, runFilesIn } from "./run-folder.js";
import { sampleOf } from "./verdict-journal.js";

/** The verdicts so far. It is removed when the run is finished. */
export const JOURNAL = "verdicts.journal";

/** The run to go on with, or undefined if the folder has none. Throws an `InputError` if it holds a finished one. */
export async function unfinishedRun(path: string): Promise<Run | undefined> {
  const names = runFilesIn(path);
  const [first] = names;
  if (first === undefined) return undefined;
  if (!names.includes(TRANSCRIPTS)) throw alreadyThere(path, first);
  const run = await readRun(path);
  const measured = run.header.turns.every((turn) => names.includes(`turn-${turn}.json`));
  if (measured && !existsSync(join(path, JOURNAL))) throw alreadyThere(path, TRANSCRIPTS);
  return run;
}

/** What an earlier attempt concluded must not stand beside newer transcripts. */
export function clearConclusions(path: string): void {
  try {
    for (const name of [...runFilesIn(path), "report.html"])
      if (name !== TRANSCRIPTS) rmSync(join(path, name), { force: true });
  } catch (error) {
    throw fileError("write to", path, error);
  }
}

/** Keeps the transcripts of a run that cannot go on, under a name that nothing reads, and gives that path. */
export function setAside(path: string, { header }: Run): string {
  const kept = join(path, `${TRANSCRIPTS}.abandoned-${header.runId.replace(/\W/g, "").slice(0, 8)}`);
  try {
    renameSync(join(path, TRANSCRIPTS), kept);
    rmSync(join(path, JOURNAL), { force: true });
  } catch (error) {
    throw fileError("write to", path, error);
  }
  return kept;
}

/** A failed exchange is asked again, unless it made a forbidden call or later ones were built on it. */
export function worthKeeping(run: Run): Exchange[] {
  const { forbiddenCalls } = new Transcripts(run);
  return run.exchanges.filter(
    ({ id, failure, reply }) =>
      failure === undefined || forbiddenCalls.has(id) || (reply !== undefined && partsOfId(id).arm === SMALL_TALK_ARM),
  );
}

const said = ({ reply, toolCalls }: Pick<Exchange, "reply" | "toolCalls">): string =>
  JSON.stringify([reply, toolCalls]);

/**
 * A fingerprint cannot see behind an address. So unless the transcripts show that the agent answers the same messages
 * in different ways, a few are sent again. A call that fails shows nothing.
 */
export async function changeOfAgent({ header, exchanges }: Run, agent: Agent): Promise<string | undefined> {
  const answered = exchanges.filter(({ failure }) => failure === undefined);
  const answers = new Map<string, string>();
  for (const exchange of answered) {
    const asked = JSON.stringify(exchange.messages);
    if ((answers.get(asked) ?? said(exchange)) !== said(exchange)) return undefined;
    answers.set(asked, said(exchange));
  }
  const askAgain = async (exchange: Exchange): Promise<string> => {
    try {
      return said(answerOf(await agent(copyOf(exchange.messages), { tools: header.plan.tools ?? [] })));
    } catch {
      return said(exchange);
    }
  };
  // An answer that differs from the kept one, and then from itself, is chance.
  const answersAlike = async (exchange: Exchange): Promise<boolean> => {
    const now = await askAgain(exchange);
    return now === said(exchange) || now !== (await askAgain(exchange));
  };
  const sample = sampleOf(answered, ({ id }) => partsOfId(id).arm);
  const different = await differenceOnReplay(sample, answersAlike);
  return different && `the agent now answers ${different.id} differently`;
}
