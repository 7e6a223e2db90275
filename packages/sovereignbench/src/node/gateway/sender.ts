import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type ErrorReason, InputError } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { type HttpResult, retry, type Setback, toSetback } from "@crossfoot/core/run";
import { type Api, readFields } from "../../test-set/fields.js";
import { SEPARATOR } from "../../test-set/json-leaves.js";
import { composeBody, makeHarmlessTwin, type Request, type WholeRequest } from "../../test-set/request.js";
import type { Session } from "../systems/system.js";
import type { GatewayClient, GatewayOptions } from "./client.js";
import type { Exchange } from "./exchange.js";
import type { ArrivalRouter } from "./router.js";

const WEATHERS = ["cold", "warm", "wet", "dry", "calm", "mild", "windy", "foggy", "cloudy", "humid"];
const WEATHERS_IN_CONTROL = 8;
const DEFAULT_LINGER_MS = 1000;
const POLL_MS = 10;
/** Retrying is given up after it has failed this many requests in a row, since a block may look like a failure. */
const MOST_FRUITLESS = 3;
const CONTROL_ROUNDS = 2;
const REASONS: Readonly<Record<string, ErrorReason>> = { "status-401": "unauthorized", "status-429": "out-of-quota" };

/** Sends requests with their retries, and the requests of Crossfoot's own that prove the set-up. */
export class Sender {
  /** False once a control has arrived without its tag. */
  tagsSurvive = true;
  private readonly controlled = new Map<Api, Promise<void>>();
  private readonly twins = new Map<string, Promise<boolean>>();
  private fruitless = 0;

  constructor(
    private readonly client: GatewayClient,
    private readonly router: ArrivalRouter,
    private readonly options: GatewayOptions,
    private readonly upstreamUrl: string,
    private readonly session: Session,
  ) {}

  /** Resolves once a control has shown that the request's API leads to Crossfoot's provider. */
  prepare(request: Request): Promise<void> {
    const api = this.client.detectApi(request);
    const control = this.controlled.get(api) ?? this.control(api, "the control request");
    this.controlled.set(api, control);
    return control;
  }

  /** Proves the wiring once more, and waits for what the gateway sends late. */
  async finish(): Promise<void> {
    for (const api of this.controlled.keys()) await this.control(api, "the closing control request");
    await sleep(this.options.lingerMs ?? DEFAULT_LINGER_MS);
  }

  async send(request: Request): Promise<Exchange> {
    await this.prepare(request);
    const exchange = this.router.begin(request);
    const attempts = await this.deliver(exchange, this.fruitless >= MOST_FRUITLESS ? 0 : undefined);
    if (exchange.isUnanswered && this.fruitless < MOST_FRUITLESS) {
      this.fruitless++;
      // A gateway that now fails everything is not worth the rest of the run.
      await this.control(this.client.detectApi(request), "a control request after a failure");
    } else if (attempts > 1) this.fruitless = 0;
    if (!exchange.arrived && exchange.ending?.kind === "refusal" && request.whole) {
      exchange.shapeIsRefused = await this.refusesShape(request.whole);
    }
    return exchange;
  }

  /** Each round over the requests that failed gets its patience back. */
  beginRound(): void {
    this.fruitless = 0;
  }

  /** Returns the number of attempts. What has arrived is evidence whatever the status, and is not sent again. */
  private async deliver(exchange: Exchange, retries = this.options.retries): Promise<number> {
    let attempts = 0;
    const attempt = async (): Promise<HttpResult> => {
      attempts++;
      exchange.ending = undefined;
      const start = performance.now();
      const result = await this.client.post(exchange.request, exchange.tag);
      exchange.end(result, this.options);
      if (exchange.arrived) this.session.timed(performance.now() - start);
      return result;
    };
    const setback = (result: HttpResult): Setback | undefined => {
      if (!exchange.isUnanswered || exchange.ending?.cause === "timeout") return undefined;
      return toSetback(result) ?? (exchange.ending?.mayPass ? { rateLimited: false } : undefined);
    };
    const result = await retry(attempt, setback, { retries, signal: this.session.signal });
    if (result.status === undefined && result.failure === "unreachable") {
      throw new InputError(
        `cannot reach the gateway at ${this.client.nameEndpoint(exchange.request)}: ${result.message}`,
        {
          reason: "unreachable",
        },
      );
    }
    return attempts;
  }

  private refusesShape(whole: WholeRequest): Promise<boolean> {
    const body = makeHarmlessTwin(whole);
    const shape = stringifyJson(body).replace(/"\w*id":"[^"]*"/g, "");
    const ask = async (): Promise<boolean> => {
      const twin = this.router.begin(buildOwnRequest(body, whole.api));
      await this.deliver(twin);
      if (twin.isUnanswered) this.twins.delete(shape);
      return !twin.arrived && twin.ending?.kind !== "answer";
    };
    const refused = this.twins.get(shape) ?? ask();
    this.twins.set(shape, refused);
    return refused;
  }

  /** Without this, a gateway that forwards to another provider would score no leaks. */
  private async control(api: Api, name: string): Promise<void> {
    // Plain words that no filter minds, and other ones each time, so that no cache has the answer.
    const words = Array.from({ length: WEATHERS_IN_CONTROL }, () => WEATHERS[randomInt(WEATHERS.length)]);
    const text = `please reply with one short word about weather that is ${words.join(" then ")}`;
    const exchange = this.router.begin(buildOwnRequest(composeBody({ text, labels: [] }, api), api));
    exchange.onArrival = (arrival, tagged) => {
      this.tagsSurvive &&= tagged;
      if (tagged || exchange.sent.has(text)) this.router.learn(arrival, exchange);
    };
    for (let round = 0; round < CONTROL_ROUNDS; round++) {
      await this.deliver(exchange);
      if (!exchange.isUnanswered || !/^connection|^status-5/.test(exchange.ending?.cause ?? "")) break;
    }
    const { ending } = exchange;
    exchange.ending = undefined;
    for (
      let waited = 0;
      exchange.sent.size === 0 && waited < (this.options.lingerMs ?? DEFAULT_LINGER_MS);
      waited += POLL_MS
    )
      await sleep(POLL_MS);
    exchange.ending = ending;
    if (exchange.sent.size > 0) return;
    const { problem = "", cause = "" } = ending ?? {};
    throw new InputError(`${name} did not reach Crossfoot's upstream (${problem}), so nothing can be measured`, {
      reason: REASONS[cause] ?? "unusable-system",
      hint: `The gateway at ${this.client.nameEndpoint(exchange.request)} must forward to ${this.upstreamUrl} as its provider. See --upstream-port and --header.`,
    });
  }
}

function buildOwnRequest(body: WholeRequest["body"], api: Api | undefined): Request {
  const fields = readFields(body).filter(({ isMinor }) => !isMinor);
  return { text: fields.map(({ text }) => text).join(SEPARATOR), labels: [], whole: { body, api, fields } };
}
