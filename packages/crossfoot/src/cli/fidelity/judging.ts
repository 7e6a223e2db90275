import { withKeptVerdicts } from "@crossfoot/fidelity/node";
import type { JudgeOptions } from "@crossfoot/fidelity/probe";
import type { Values } from "../command.js";
import type { Io } from "../io.js";
import type { Parties } from "./parties.js";
import type { judgeOptions } from "./party-options.js";

export function showJudging(io: Io): (done: number, total: number) => void {
  return (done, total) => io.progress(`Judged ${done} of ${total}`);
}

/** Runs a job that needs only a judge, keeping its verdicts if the user named a journal. */
export function withJudge<T>(
  parties: Parties,
  values: Values<typeof judgeOptions> & { journal: string | undefined },
  io: Io,
  job: (options: JudgeOptions) => Promise<T>,
): Promise<T> {
  const { journal } = values;
  const farewell = (): void =>
    io.say(
      journal === undefined
        ? "Interrupted. With --journal, the verdicts would be kept."
        : `Interrupted. The verdicts so far are in ${journal}.`,
    );
  return parties.during(async () => {
    const { judge, judgeFingerprint } = await parties.judge(values);
    const options = { concurrency: parties.concurrency, onProgress: showJudging(io) };
    if (journal === undefined) return job({ ...options, judge });
    return withKeptVerdicts(journal, judge, { judgeFingerprint, onNote: io.say }, (kept) =>
      job({ ...options, judge: kept }),
    );
  }, farewell);
}
