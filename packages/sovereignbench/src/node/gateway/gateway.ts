import { requireOptions } from "@crossfoot/core";
import { forEachJob, requireValidHeaders } from "@crossfoot/core/run";
import type { Request } from "../../test-set/request.js";
import type { Job, Recorder, Session, System } from "../systems/system.js";
import { GATEWAY_OPTIONS, GatewayClient, type GatewayOptions, parseGatewayUrl, takesTag } from "./client.js";
import type { Exchange } from "./exchange.js";
import { ArrivalRouter } from "./router.js";
import { Sender } from "./sender.js";
import { startUpstream } from "./upstream.js";

const DEFAULT_PORT = 8788;
/** Requests that failed get another round, for as long as a round helps any of them. */
const MOST_ROUNDS = 4;

/** Crossfoot is both the gateway's client and its provider, and scores what arrives. */
export function createGatewaySystem(options: GatewayOptions, requests: readonly Request[]): System {
  requireOptions("a gateway", options, GATEWAY_OPTIONS);
  const { base, api: named = "chat" } = parseGatewayUrl(options.gateway);
  const { api = named, model, stream = false, echo = false, blockStatuses = [] } = options;
  const headers = Object.entries(requireValidHeaders(options.headers ?? {}));
  const port = options.upstreamPort ?? (headers.some(([, value]) => value.includes("{upstream}")) ? 0 : DEFAULT_PORT);
  return {
    // The headers may configure the gateway. Only a hash of the identity is ever stored.
    identity: JSON.stringify(["gateway", base, api, model, stream, echo, blockStatuses, headers]),
    async connect(session) {
      const router = new ArrivalRouter();
      const upstream = await startUpstream(port, (arrival) => {
        const sent = router.receive(arrival);
        return echo ? sent : undefined;
      });
      const filled = headers.map(([name, value]) => [name, value.replaceAll("{upstream}", upstream.url)] as const);
      const client = new GatewayClient({ ...options, api, headers: Object.fromEntries(filled) }, base, session);
      const sender = new Sender(client, router, options, upstream.url, session);
      return {
        ask: async ({ request }) => (await sender.send(request)).observe(),
        async run(jobs, record) {
          const all = [...jobs];
          for (const { request } of all) await sender.prepare(request);
          const concurrency = chooseConcurrency(sender.tagsSurvive, requests.every(takesTag), session);
          await sendInRounds(all, sender, { concurrency, signal: session.signal }, record);
        },
        close: () => upstream.close(),
      };
    },
  };
}

function chooseConcurrency(tagsSurvive: boolean, canTag: boolean, { concurrency = 1, notice }: Session): number {
  if (concurrency === 1 || (tagsSurvive && canTag)) return concurrency;
  const why = canTag ? "The gateway drops the user field" : "The test set has its own values in the user field";
  notice(`${why} that tells requests apart, so they go one at a time.`);
  return 1;
}

async function sendInRounds(
  jobs: Job[],
  sender: Sender,
  pool: Parameters<typeof forEachJob>[1],
  recorder: Recorder,
): Promise<void> {
  const record = ([job, exchange]: [Job, Exchange]): void =>
    recorder(job, exchange.observe(), exchange.ending?.problem);
  const isWorthIt = ([, { arrived, shapeIsRefused, ending }]: [Job, Exchange]): boolean =>
    !arrived && !shapeIsRefused && ending?.cause !== "timeout";
  // That nothing of a request arrived shows protection only once a later one proves the wiring again.
  const unproven: [Job, Exchange][] = [];
  for (let [round, pending] = [1, jobs]; pending.length > 0; round++) {
    const failed: [Job, Exchange][] = [];
    sender.beginRound();
    await forEachJob(pending, pool, async (job) => {
      const exchange = await sender.send(job.request);
      exchange.onArrival = () => record([job, exchange]);
      if (exchange.isUnanswered) failed.push([job, exchange]);
      else if (unproven.push([job, exchange]) && exchange.arrived) unproven.splice(0).forEach(record);
    });
    const again =
      round < MOST_ROUNDS && (round === 1 || failed.length < pending.length) ? failed.filter(isWorthIt) : [];
    failed.filter((one) => again.length === 0 || !isWorthIt(one)).forEach(record);
    pending = again.map(([job]) => job);
  }
  await sender.finish();
  unproven.forEach(record);
}
