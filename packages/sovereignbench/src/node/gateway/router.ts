import { randomBytes } from "node:crypto";
import { isObject } from "@crossfoot/core";
import { parseExactJson } from "@crossfoot/core/json";
import { listTexts, readBody } from "../../measure/forwarded-body.js";
import { holdsValue } from "../../measure/score/other-fields.js";
import { readFields } from "../../test-set/fields.js";
import { isJson } from "../../test-set/json-leaves.js";
import type { Request } from "../../test-set/request.js";
import { splitWords } from "../../test-set/text.js";
import { Exchange } from "./exchange.js";
import type { Arrival } from "./upstream.js";

/** How far back a late arrival without a tag is traced. */
const MOST_RECENT = 64;
const TAG_DIGITS = 7;

/** Tells which exchange an arrival belongs to: by the tag in its user field, or else by its content and its time. */
export class ArrivalRouter {
  private readonly defaults: { stock: Set<string>; textPointer?: string } = { stock: new Set() };
  /** Headers and paths that come with every request. */
  private readonly usualEnvelope = new Set<string>();
  private readonly byTag = new Map<string, Exchange>();
  private readonly recent: Exchange[] = [];
  /** Letters only, so that no filter takes a tag for a value. */
  private readonly prefix = `crossfoot${spellInLetters(randomBytes(3).toString("hex"))}`;

  begin(request: Request): Exchange {
    const number = spellInLetters(this.byTag.size.toString(16).padStart(TAG_DIGITS, "0"));
    const exchange = new Exchange(request, this.prefix + number);
    this.byTag.set(exchange.tag, exchange);
    this.recent.unshift(exchange);
    while (this.recent.length > MOST_RECENT && this.recent.at(-1)?.ending) this.recent.pop();
    return exchange;
  }

  /** Learns from a control's arrival what the gateway adds to every request. */
  learn({ body = "", envelope }: Arrival, control: Exchange): void {
    const json = parseExactJson(body);
    const fields = isObject(json) ? readFields(json) : [];
    const own = fields.filter(({ raw }) => raw === control.request.text);
    if (own.every(({ isMinor }) => isMinor)) this.defaults.textPointer ??= own[0]?.pointer;
    for (const text of [...listTexts(body), ...fields.map(({ raw }) => raw)])
      if (!control.sent.has(text)) this.defaults.stock.add(text);
    for (const text of envelope) this.usualEnvelope.add(text);
  }

  /** Returns what stands for the request in this arrival. */
  readonly receive = (arrival: Arrival): string | undefined => {
    const { body = "" } = arrival;
    const envelope = arrival.envelope.filter((text) => !this.usualEnvelope.has(text));
    const tagged = this.findTagged([body, ...envelope]);
    const exchange =
      tagged ?? this.findLikeliest([...listTexts(body), ...envelope].filter((text) => !this.defaults.stock.has(text)));
    if (!exchange) return undefined;
    const defaults = { ...this.defaults, tag: exchange.tag };
    const { sent, added, elsewhere } = readBody(exchange.request, body, defaults, envelope);
    if (arrival.body === "" && sent.length + elsewhere.length === 0) return undefined;
    for (const text of sent) exchange.sent.add(text);
    for (const text of added) exchange.added.add(text);
    for (const text of elsewhere) exchange.elsewhere.add(text);
    exchange.opaque = exchange.sent.size === 0;
    exchange.unreadable ||= arrival.body !== "" && sent.length === 0 && !isJson(body);
    exchange.onArrival?.(arrival, tagged !== undefined);
    return sent[0];
  };

  private findTagged(texts: readonly string[]): Exchange | undefined {
    for (const text of texts) {
      const at = text.indexOf(this.prefix);
      const exchange = at < 0 ? undefined : this.byTag.get(text.slice(at, at + this.prefix.length + TAG_DIGITS));
      if (exchange) return exchange;
    }
    return undefined;
  }

  private findLikeliest(texts: readonly string[]): Exchange | undefined {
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
    const words = new Set(splitWords(whole));
    const rateLikeness = ({ request }: Exchange): number => {
      const own = new Set(splitWords(request.text));
      return [...own].filter((word) => words.has(word)).length / (own.size + words.size + 1);
    };
    const [best] = open.length < 2 ? open : open.toSorted((a, b) => rateLikeness(b) - rateLikeness(a));
    // Each run sends the same request, and the one that has waited longest is due first.
    const likelier = ended.filter((exchange) => !best || best.arrived || rateLikeness(exchange) > rateLikeness(best));
    return likelier.findLast(({ arrived }) => !arrived) ?? likelier[0] ?? best ?? this.recent[0];
  }
}

function spellInLetters(hex: string): string {
  return hex.replace(/./g, (digit) => String.fromCharCode(103 + parseInt(digit, 16)));
}
