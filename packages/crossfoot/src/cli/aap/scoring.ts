// What reputation and compare share.
import { checkAgainstOwnCheckpoint, readQuestionsFile } from "@crossfoot/aap-verification/node";
import type { ReputationOptions, Scorer } from "@crossfoot/aap-verification/reputation";
import { InputError, isInputError } from "@crossfoot/core";
import { describeFinding } from "@crossfoot/core/report";
import type { SentFile } from "@crossfoot/core/verify";
import { checkFiles } from "../../node/check-files.js";
import { findInputs } from "../../node/inputs.js";
import { readSentFiles } from "../../node/sent-files.js";
import type { ExitStatus, Values } from "../command.js";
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

type Scoring = Pick<ReputationOptions, "now" | "questions">;

/** With `--trust` the paths are read as `verify` reads them, and otherwise as `check` does. */
export async function scorePaths<Report, Options extends Pick<Scoring, "now">>(
  paths: readonly string[],
  { trust, questions: table, options: given }: Values<typeof buyerOptions> & { options: Options },
  io: Io,
  createScorer: (options: Options & Scoring) => Scorer<Report>,
  scoreEvidence: (files: SentFile[], options: Options & Scoring & { trusted: SentFile[] }) => Promise<Report>,
): Promise<Report> {
  const [now, questions] = [given.now ?? Date.now(), table === undefined ? undefined : readQuestionsFile(table)];
  const options = { ...given, now, questions };
  if (trust.length > 0) return scoreEvidence(readSentFiles(paths), { ...options, trusted: readSentFiles(trust) });
  const across = createScorer(options);
  const { onFinding } = across;
  const { problems = [] } = await checkFiles(paths, { across, now, onFinding, onProgress: showProgress(io) });
  if (problems.length > 0) throw new InputError(problems.join("; "));
  for (const { path } of await findInputs(paths, () => undefined)) checkAgainstOwnCheckpoint(path).forEach(onFinding);
  return across.report();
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
