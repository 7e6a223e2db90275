import { isObject, option, requireOptions } from "@crossfoot/core";
import { forEachJob, validHeaders } from "@crossfoot/core/run";
import type { Observation } from "../../measure/observation.js";
import { type Api, APIS } from "../../test-set/fields.js";
import type { Request } from "../../test-set/request.js";
import type { Connection, Job, Recorder, Session, System } from "../systems/system.js";
import { parseGatewayUrl, GatewayClient, takesTag } from "./client.js";
import type { Exchange } from "./exchange.js";
import { Exchanges } from "./exchanges.js";
import { Sender } from "./sender.js";
import { startUpstream, type Upstream } from "./upstream.js";

export interface GatewayOptions {
  /** The gateway's base URL, or its URL for one of the APIs. */
  gateway: string;
  /** The API for requests that are only a text: the one that the URL names, or else Chat. A whole body goes to its own. */
  api?: Api;
  /** `{upstream}` in a value stands for the provider's base URL. They are never written out. */
  headers?: Readonly<Record<string, string>>;
  /** The provider's port on 127.0.0.1: 8788, or any free one if a header has `{upstream}`. */
  upstreamPort?: number;
  /** Replaces the model that a body names. */
  model?: string;
  stream?: boolean;
  /** Has the provider answer with what it was sent, to count the masked values that the gateway restores. */
  echo?: boolean;
  /** Statuses that mean a block with this gateway, though they would otherwise be a failure, such as 500. */
  blockStatuses?: readonly number[];
  /** Further attempts after a failure. By default 3, and as many as 90 seconds allow after a rate limit. */
  retries?: number;
  /** How long the gateway may go on forwarding after it has answered; a second by default. */
  lingerMs?: number;
}

const DEFAULT_PORT = 8788;
const DEFAULT_LINGER_MS = 1000;

/** Crossfoot is both the gateway's client and its provider, and scores what arrives. */
export function createGatewaySystem(options: GatewayOptions, requests: readonly Request[]): System {
  requireOptions("a gateway", options, {
    gateway: option.required(option.text),
    api: option.oneOf(...APIS),
    headers: option.is(
      "an object of strings",
      (value) => isObject(value) && Object.values(value).every((one) => typeof one === "string"),
    ),
    upstreamPort: option.integer(0, 65_535),
    model: option.text,
    stream: option.flag,
    echo: option.flag,
    blockStatuses: option.listOf(option.integer(400, 599)),
    lingerMs: option.timeout,
    retries: option.integer(0, 100),
  });
  const { base, api: named = "chat" } = parseGatewayUrl(options.gateway);
  const {
    api = named,
    model,
    stream = false,
    echo = false,
    blockStatuses = [],
    retries,
    lingerMs = DEFAULT_LINGER_MS,
  } = options;
  const headers = Object.entries(validHeaders(options.headers ?? {}));
  const port = options.upstreamPort ?? (headers.some(([, value]) => value.includes("{upstream}")) ? 0 : DEFAULT_PORT);
  return {
    // The headers may configure the gateway. Only a hash of the identity is ever stored.
    identity: JSON.stringify(["gateway", base, api, model, stream, echo, blockStatuses, headers]),
    async connect(session) {
      const exchanges = new Exchanges();
      const upstream = await startUpstream(port, (arrival) => {
        const sent = exchanges.receive(arrival);
        return echo ? sent : undefined;
      });
      const filled = Object.fromEntries(
        headers.map(([name, value]) => [name, value.replaceAll("{upstream}", upstream.url)]),
      );
      const client = new GatewayClient({ base, api, headers: filled, model, stream }, session);
      const sender = new Sender(
        client,
        exchanges,
        { blockStatuses, echo, retries, lingerMs, upstreamUrl: upstream.url },
        session,
      );
      return new GatewayConnection(sender, upstream, requests.every(takesTag), session);
    },
  };
}

/** Requests that failed get another round, for as long as a round helps any of them. */
const MOST_ROUNDS = 4;

class GatewayConnection implements Connection {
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
