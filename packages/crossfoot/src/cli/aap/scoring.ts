// What the commands that read whole ledgers share.
import { checkAgainstOwnCheckpoint, limitToHeap } from "@crossfoot/aap-verification/node";
import type { Questions, Scorer } from "@crossfoot/aap-verification/reputation";
import { type CrossCheck, InputError, isInputError } from "@crossfoot/core";
import { describeFinding } from "@crossfoot/core/report";
import { checkFiles } from "../../node/check-files.js";
import { findInputs } from "../../node/inputs.js";
import type { ExitStatus } from "../command.js";
import type { Io } from "../io.js";
import { trustOption } from "../options.js";
import { showProgress } from "../report.js";

export const buyerOptions = {
  questions: {
    value: "FILE",
    help: "your own table of target, closes, outcome and perhaps baseline; only these count",
  },
  trust: {
    ...trustOption,
    help: "the signer's key, and the time authority's root certificate, so that the stamps among the PATHs prove calls",
  },
} as const;

/** A question takes about as much room as a record. */
export function withinHeap(check: CrossCheck, questions?: Questions): CrossCheck {
  const requireRoom = limitToHeap("records");
  return {
    ...check,
    add(record, kind, value, wellFormed) {
      requireRoom(record + (questions?.byTarget.size ?? 0));
      check.add(record, kind, value, wellFormed);
    },
  };
}

export async function scoreFiles<Report>(
  paths: readonly string[],
  scorer: Scorer<Report>,
  { now, questions }: { now: Date | number; questions: Questions | undefined },
  io: Io,
): Promise<Report> {
  const { onFinding } = scorer;
  const { problems = [] } = await checkFiles(paths, {
    across: withinHeap(scorer, questions),
    now,
    onFinding,
    onProgress: showProgress(io),
  });
  if (problems.length > 0) throw new InputError(problems.join("; "));
  for (const { path } of await findInputs(paths, () => undefined)) checkAgainstOwnCheckpoint(path).forEach(onFinding);
  return scorer.report();
}

/** A ledger that contradicts the buyer's questions has been judged, and has failed. Any other error stops the job. */
export async function failIfContradicted(io: Io, job: () => Promise<ExitStatus>): Promise<ExitStatus> {
  try {
    return await job();
  } catch (error) {
    if (!isInputError(error) || !error.findings.some(({ rule }) => rule === "aap/contradicted-outcome")) throw error;
    for (const line of error.findings.flatMap((finding) => describeFinding(finding))) io.say(line);
    io.say(`Failed: ${error.message}.`);
    return 1;
  }
}
