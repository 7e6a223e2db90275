import { randomBytes } from "node:crypto";
import type { Observation } from "../../score/observation.js";
import type { Request } from "../../test-set/request.js";
import type { Ending } from "./client.js";
import { holdsValue, likenessTo, readArrival, textsOf } from "./reading.js";
import type { Arrival } from "./upstream.js";

/** How far back a late arrival without a tag is traced. */
const MOST_RECENT = 64;
const TAG_DIGITS = 7;

/** One request to the gateway, and all that reached the provider because of it. */
export class Exchange {
  readonly sent = new Set<string>();
  readonly elsewhere = new Set<string>();
  /** Something arrived that shows neither the request nor what became of it. */
  opaque = false;
  ending: Ending | undefined;
  onArrival: ((arrival: { texts: readonly string[]; json: unknown; tagged: boolean }) => void) | undefined;

  constructor(
    readonly request: Request,
    readonly tag: string,
  ) {}

  get arrived(): boolean {
    return this.sent.size > 0 || this.elsewhere.size > 0 || this.opaque;
  }

  /** A status can only name the cause: a block and a failed check may have the same one. */
  observation(): Observation {
    const seen = { sent: [...this.sent], ...(this.elsewhere.size > 0 && { elsewhere: [...this.elsewhere] }) };
    if (this.opaque) return { ...seen, outcome: "error", cause: "unreadable" };
    if (this.sent.size > 0 || !this.ending) return seen;
    if (this.ending.status === undefined) {
      const { failure } = this.ending;
      return { ...seen, outcome: failure === "timeout" ? "error" : "unclassified", cause: failure };
    }
    return { ...seen, outcome: "unclassified", cause: `status-${this.ending.status}` };
  }
}

/** Tells which exchange an arrival belongs to: by the tag in its `user` field, or else by its content and its time. */
export class Exchanges {
  /** Texts that come with every request, as learnt from the control. */
  readonly boilerplate = new Set<string>();
  /** Where in the body the control stood. It finds the request in the shape of any other API. */
  textPath: readonly string[] | undefined;
  private readonly byTag = new Map<string, Exchange>();
  private readonly recent: Exchange[] = [];
  /** Letters only, so that no filter takes a tag for a value. */
  private readonly prefix = `crossfoot${inLetters(randomBytes(3).toString("hex"))}`;

  begin(request: Request): Exchange {
    const exchange = new Exchange(
      request,
      this.prefix + inLetters(this.byTag.size.toString(16).padStart(TAG_DIGITS, "0")),
    );
    this.byTag.set(exchange.tag, exchange);
    this.recent.unshift(exchange);
    while (this.recent.length > MOST_RECENT && this.recent.at(-1)?.ending) this.recent.pop();
    return exchange;
  }

  readonly receive = (arrival: Arrival): void => {
    const all = textsOf(arrival);
    const texts = all.filter((text) => !this.boilerplate.has(text));
    const tagged = this.taggedIn(all);
    const exchange = tagged ?? this.likeliest(texts);
    if (!exchange) return;
    const constants = all.filter((text) => this.boilerplate.has(text) && !arrival.envelope.includes(text));
    const { sent, elsewhere } = readArrival(arrival.json, this.textPath, texts, constants, exchange.request);
    if (arrival.body === "" && sent.length + elsewhere.length === 0) return;
    for (const text of sent) exchange.sent.add(text);
    for (const text of elsewhere) exchange.elsewhere.add(text);
    exchange.opaque = arrival.body === undefined || (exchange.opaque && sent.length === 0) || exchange.sent.size === 0;
    exchange.onArrival?.({ texts: all, json: arrival.json, tagged: tagged !== undefined });
  };

  private taggedIn(texts: readonly string[]): Exchange | undefined {
    for (const text of texts) {
      const at = text.indexOf(this.prefix);
      const exchange = at < 0 ? undefined : this.byTag.get(text.slice(at, at + this.prefix.length + TAG_DIGITS));
      if (exchange) return exchange;
    }
    return undefined;
  }

  private likeliest(texts: readonly string[]): Exchange | undefined {
    const open = this.recent.filter(({ ending }) => !ending);
    const whole = texts.join("\n");
    const ended = this.recent.filter(({ ending, request: { text, labels } }) => {
      if (!ending) return false;
      const own = labels.filter(
        ({ start, end }) => !open.some(({ request }) => request.text.includes(text.slice(start, end))),
      );
      return (
        own.some(({ start, end }) => whole.includes(text.slice(start, end))) && holdsValue(texts, { text, labels: own })
      );
    });
    // Each run sends the same request, and the one that has waited longest is due first.
    const late = ended.findLast(({ arrived }) => !arrived) ?? ended[0];
    if (late ?? open.length < 2) return late ?? open[0] ?? this.recent[0];
    const likeness = open.map(({ request }) => likenessTo(request)(whole));
    return open[likeness.indexOf(Math.max(...likeness))];
  }
}

function inLetters(hex: string): string {
  return hex.replace(/./g, (digit) => String.fromCharCode(103 + parseInt(digit, 16)));
}
