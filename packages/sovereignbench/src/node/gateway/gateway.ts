import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@crossfoot/core";
import type { Request } from "../../test-set/request.js";
import { inLanes, type Job, type Session, type System } from "../systems/system.js";
import { type Ending, GatewayClient, requireValidHeaders } from "./client.js";
import { type Exchange, Exchanges } from "./exchanges.js";
import { pathTo } from "./reading.js";
import { startUpstream } from "./upstream.js";

export interface GatewayOptions {
  /** The gateway's base URL, or its URL for chat completions. */
  gateway: string;
  /** `{upstream}` in a value stands for the provider's base URL. They are never written out. */
  headers?: Readonly<Record<string, string>>;
  /** The provider's port on 127.0.0.1: 8788, or any free one if a header has `{upstream}`. */
  upstreamPort?: number;
  model?: string;
  stream?: boolean;
}

const DEFAULT_PORT = 8788;
const DEFAULT_MODEL = "gpt-4o-mini";
const WEATHERS = ["cold", "warm", "wet", "dry", "calm", "mild", "windy", "foggy", "cloudy", "humid"];
const WEATHERS_IN_CONTROL = 8;
const CONTROL_ATTEMPTS = 3;
/** How long a gateway may go on forwarding after it has answered. */
const LINGER_MS = 1000;
const POLL_MS = 10;

/** An OpenAI-compatible gateway. Crossfoot is both its client and its provider, and scores what arrives. */
export function gatewaySystem(options: GatewayOptions): System {
  const { headers = {}, model = DEFAULT_MODEL, stream = false } = options;
  const client = new GatewayClient(options.gateway);
  requireValidHeaders(headers);
  const portIsFree = Object.values(headers).some((value) => value.includes("{upstream}"));
  return {
    // The headers may configure the gateway. Only a hash of the identity is ever stored.
    identity: JSON.stringify(["gateway", client.name, model, stream, headers]),
    async observe(jobs, session) {
      const exchanges = new Exchanges();
      const upstream = await startUpstream(options.upstreamPort ?? (portIsFree ? 0 : DEFAULT_PORT), exchanges.receive);
      const filled = Object.fromEntries(
        Object.entries(headers).map(([name, value]) => [name, value.replaceAll("{upstream}", upstream.url)]),
      );
      const send = ({ request, tag }: Exchange): Promise<Ending> => {
        const messages = request.messages ?? [{ role: "user", content: request.text }];
        return client.post(
          JSON.stringify({ model, messages, user: tag, ...(stream && { stream }) }),
          filled,
          session.timeoutMs,
        );
      };
      try {
        await new Measurement(exchanges, send, session, upstream.url).run(jobs);
      } finally {
        client.close();
        await upstream.close();
      }
    },
  };
}

/** Plain words that no filter minds, and other ones each time, so that no cache has the answer. */
function controlRequest(): Request {
  const words = Array.from({ length: WEATHERS_IN_CONTROL }, () => WEATHERS[randomInt(WEATHERS.length)]);
  return { text: `please reply with one short word about weather that is ${words.join(" then ")}`, labels: [] };
}

class Measurement {
  /** Requests of which nothing arrived. That shows protection only once a later one proves the wiring again. */
  private unproven: [Job, Exchange][] = [];
  private tagsSurvive = true;

  constructor(
    private readonly exchanges: Exchanges,
    private readonly send: (exchange: Exchange) => Promise<Ending>,
    private readonly session: Session,
    private readonly upstreamUrl: string,
  ) {}

  async run(jobs: readonly Job[]): Promise<void> {
    await this.control("the control request");
    const { concurrency = 1, notice } = this.session;
    if (concurrency > 1 && !this.tagsSurvive)
      notice("The gateway drops the user field that tells requests apart, so they go one at a time.");
    await inLanes(jobs, Array.from({ length: this.tagsSurvive ? concurrency : 1 }), (job) => this.measure(job));
    await this.control("the closing control request");
    await sleep(LINGER_MS);
    this.proveWiring();
  }

  private async measure(job: Job): Promise<void> {
    const exchange = this.exchanges.begin(job.request);
    exchange.ending = await this.send(exchange);
    exchange.onArrival = () => this.record(job, exchange);
    if (!exchange.arrived) return void this.unproven.push([job, exchange]);
    this.proveWiring();
    this.record(job, exchange);
  }

  private record(job: Job, exchange: Exchange): void {
    const { ending } = exchange;
    this.session.record(job, exchange.observation(), ending && "problem" in ending ? ending.problem : undefined);
  }

  private proveWiring(): void {
    for (const [job, exchange] of this.unproven) this.record(job, exchange);
    this.unproven = [];
  }

  /** Without this, a gateway that forwards to another provider would score no leaks. */
  private async control(name: string): Promise<void> {
    let outcome = "";
    for (let attempt = 0; attempt < CONTROL_ATTEMPTS; attempt++) {
      const exchange = this.exchanges.begin(controlRequest());
      exchange.onArrival = ({ texts, json, tagged }) => {
        this.tagsSurvive &&= tagged;
        if (!tagged && !exchange.sent.has(exchange.request.text)) return;
        this.exchanges.textPath ??= pathTo(json, exchange.request.text);
        for (const text of texts) if (!exchange.sent.has(text)) this.exchanges.boilerplate.add(text);
      };
      const ending = await this.send(exchange);
      for (let waited = 0; exchange.sent.size === 0 && waited < LINGER_MS; waited += POLL_MS) await sleep(POLL_MS);
      exchange.ending = ending;
      if (exchange.sent.size > 0) return;
      outcome = ending.status === undefined ? ending.problem : `the gateway answered with status ${ending.status}`;
      if (ending.status === undefined || ending.status < 500) break;
    }
    throw new InputError(`${name} did not reach Crossfoot's upstream (${outcome}), so nothing can be measured`, {
      hint: `The gateway must forward to ${this.upstreamUrl} as its provider. See --upstream-port and --header.`,
    });
  }
}
