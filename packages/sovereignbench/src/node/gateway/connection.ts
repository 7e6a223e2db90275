import { forEachJob } from "@crossfoot/core/run";
import type { Observation } from "../../score/observation.js";
import type { Connection, Job, Recorder, Session } from "../systems/system.js";
import type { Exchange } from "./exchange.js";
import type { Sender } from "./sender.js";
import type { Upstream } from "./upstream.js";

/** Requests that failed get another round, for as long as a round helps any of them. */
const MOST_ROUNDS = 4;

export class GatewayConnection implements Connection {
  constructor(
    private readonly sender: Sender,
    private readonly upstream: Upstream,
    /** No request has a user field of its own. */
    private readonly canTag: boolean,
    private readonly session: Session,
  ) {}

  async ask({ request }: Job): Promise<Observation> {
    return (await this.sender.send(request)).observation();
  }

  async run(jobs: Iterable<Job>, recorder: Recorder): Promise<void> {
    const record = ([job, exchange]: [Job, Exchange]): void =>
      recorder(job, exchange.observation(), exchange.ending?.problem);
    // That nothing of a request arrived shows protection only once a later one proves the wiring again.
    const unproven: [Job, Exchange][] = [];
    let failed: [Job, Exchange][] = [];
    const measure = async (job: Job): Promise<void> => {
      const exchange = await this.sender.send(job.request);
      exchange.onArrival = () => record([job, exchange]);
      if (exchange.isUnanswered) failed.push([job, exchange]);
      else if (unproven.push([job, exchange]) && exchange.arrived) unproven.splice(0).forEach(record);
    };

    let pending = [...jobs];
    const pool = { concurrency: await this.concurrencyFor(pending), signal: this.session.signal };
    for (let round = 1; pending.length > 0; round++) {
      this.sender.beginRound();
      await forEachJob(pending, pool, measure);
      const isWorthIt = ([, { arrived, shapeIsRefused, ending }]: [Job, Exchange]): boolean =>
        !arrived && !shapeIsRefused && ending?.cause !== "timeout";
      const again =
        round < MOST_ROUNDS && (round === 1 || failed.length < pending.length) ? failed.filter(isWorthIt) : [];
      failed.filter((one) => again.length === 0 || !isWorthIt(one)).forEach(record);
      [pending, failed] = [again.map(([job]) => job), []];
    }
    await this.sender.finish();
    unproven.forEach(record);
  }

  close(): Promise<void> {
    return this.upstream.close();
  }

  private async concurrencyFor(jobs: readonly Job[]): Promise<number> {
    for (const { request } of jobs) await this.sender.prepare(request);
    const { concurrency = 1, notice } = this.session;
    if (concurrency === 1 || (this.sender.tagsSurvive && this.canTag)) return concurrency;
    const why = this.canTag ? "The gateway drops the user field" : "The test set has its own values in the user field";
    notice(`${why} that tells requests apart, so they go one at a time.`);
    return 1;
  }
}
