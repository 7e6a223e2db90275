import { InputError } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { decodeLoosely } from "@crossfoot/core/text";
import type { TestRequest } from "../../check/schema/index.js";
import type { Span } from "../locate-spans.js";
import type { Draft } from "./row.js";
import { sortSpans } from "./spans.js";

export interface ImportCounts {
  requests: number;
  /** The requests without labels. */
  benign: number;
  /** Those of them that had labels until the map dropped them. */
  madeBenign: number;
  labels: number;
  /** The labels of each class, after the map. */
  classes: Record<string, number>;
  /** The labels that the map dropped, by class. */
  dropped: Record<string, number>;
  badRows: number;
  /** The rows that nobody labelled, which are left out. */
  unlabelledRows: number;
}

/** Their index is all that stays on the heap. */
const MOST_REQUESTS = 3_000_000;
const BATCH_CHARACTERS = 64 * 1024;

/** Puts a text aside, and gives the function that gets it back as UTF-8. The bytes last until the next call. */
export type Spool = (text: string) => () => Uint8Array;

interface Pending {
  draft: Draft;
  spans: Span[];
  hadLabels: boolean;
}

/**
 * Collects rows into the lines of a test set. Rows of one request may stand anywhere in the file, so no line is final
 * before the end. Until then the lines wait in the spool, and texts are known by their hashes.
 */
export class TestSetBuilder {
  readonly counts = { requests: 0, benign: 0, madeBenign: 0, labels: 0 };
  readonly classes = new Map<string, number>();
  /** Each with the number of lines up to its end. */
  private readonly batches: { read: () => Uint8Array; end: number }[] = [];
  private batch = "";
  /** The request whose rows are being read. */
  private open: Pending | undefined;
  /** For each line, the hash of its text if it may have more rows. */
  private readonly hashes: number[] = [];
  /** By the hash of a text and its task, the line that has them. */
  private readonly lines = new HashIndex();
  /** By line, the lists of spans from its later rows, as JSON. */
  private readonly later = new Map<number, string>();
  /** The lines whose labels were all dropped. */
  private readonly emptied = new Set<number>();
  private readonly idUses = new HashIndex();
  private readonly excluded = new Set<number>();

  constructor(private readonly spool: Spool) {}

  add(draft: Draft, spans: Span[]): void {
    const { open } = this;
    if (draft.task !== undefined && open?.draft.task === draft.task && open.draft.text === draft.text) {
      for (const span of spans) open.spans.push(span);
      open.hadLabels ||= draft.spans.length > 0;
      return;
    }
    if (open) this.close(open);
    this.open = { draft, spans, hadLabels: draft.spans.length > 0 };
  }

  /** Where a request is spread over several rows, one bad row takes out all: it would lack a label. */
  excludeTexts(fields: readonly unknown[]): void {
    for (const field of fields) if (typeof field === "string") this.excluded.add(hashText(field));
  }

  /** The test set, many lines at a time, with the rows that stood apart joined. The counts are final after it. */
  *finish(): Generator<Uint8Array, void> {
    if (this.open) this.close(this.open);
    this.flush();
    const needsRevising = this.hashes.map((hash, line) => this.excluded.has(hash) || this.later.has(line));
    let first = 0;
    for (const { read, end } of this.batches) {
      if (!needsRevising.slice(first, end).includes(true)) yield read();
      else {
        const lines = decodeLoosely(read()).match(/[^\n]*\n/g) ?? [];
        yield new TextEncoder().encode(
          lines.map((line, at) => (needsRevising[first + at] ? this.revise(line, first + at) : line)).join(""),
        );
      }
      first = end;
    }
  }

  private close({ draft: { text, id, language, task }, spans: given, hadLabels }: Pending): void {
    const [spans, line] = [sortSpans(given), this.hashes.length];
    const hash = task === undefined ? -1 : hashText(text);
    if (task !== undefined) {
      const key = hash + hashText(task);
      const first = this.lines.get(key);
      if (first !== undefined) {
        this.later.set(first, `${this.later.get(first) ?? ""},${JSON.stringify(spans)}`);
        return;
      }
      this.lines.set(key, line);
    }
    if (this.hashes.push(hash) > MOST_REQUESTS) {
      const message = `the file has more than ${formatInteger(MOST_REQUESTS)} requests, the limit`;
      throw new InputError(message, { reason: "too-large", hint: "Import a part of it." });
    }
    if (hadLabels && spans.length === 0) this.emptied.add(line);
    this.count(spans, line, 1);
    this.batch += `${JSON.stringify({ formatVersion: 1, id: id && this.makeUnique(id), language, text, spans })}\n`;
    if (this.batch.length >= BATCH_CHARACTERS) this.flush();
  }

  private flush(): void {
    this.batches.push({ read: this.spool(this.batch), end: this.hashes.length });
    this.batch = "";
  }

  private revise(json: string, line: number): string {
    const request = JSON.parse(json) as TestRequest;
    this.count(request.spans, line, -1);
    if (this.excluded.has(this.hashes[line] ?? -1)) return "";
    request.spans = sortSpans(
      request.spans.concat((JSON.parse(`[[]${this.later.get(line) ?? ""}]`) as Span[][]).flat()),
    );
    this.count(request.spans, line, 1);
    return `${JSON.stringify(request)}\n`;
  }

  private count(spans: readonly Span[], line: number, sign: 1 | -1): void {
    const { counts, classes } = this;
    counts.requests += sign;
    counts.labels += sign * spans.length;
    if (spans.length === 0) counts.benign += sign;
    if (spans.length === 0 && this.emptied.has(line)) counts.madeBenign += sign;
    for (const span of spans) classes.set(span.class, (classes.get(span.class) ?? 0) + sign);
  }

  /** A second `a` becomes `a#2`: Nemotron-PII, for one, uses each id twice. */
  private makeUnique(id: string): string {
    const key = hashText(id);
    const count = (this.idUses.get(key) ?? 0) + 1;
    this.idUses.set(key, count);
    return count === 1 ? id : this.makeUnique(`${id}#${count}`);
  }
}

/** A map from hashes to whole numbers. `Map` would put each key on the heap, and take a fifth of an import's time. */
class HashIndex {
  /** Pairs of a hash and its number plus one, each at the first free place from where its hash points. */
  private slots = new Float64Array(1024);
  private size = 0;

  get(hash: number): number | undefined {
    const stored = this.slots[this.find(hash) + 1];
    return stored ? stored - 1 : undefined;
  }

  set(hash: number, number: number): void {
    const { slots } = this;
    const at = this.find(hash);
    if (slots[at + 1] === 0) this.size++;
    slots[at] = hash;
    slots[at + 1] = number + 1;
    if (3 * this.size < slots.length) return;
    [this.slots, this.size] = [new Float64Array(2 * slots.length), 0];
    for (let old = 0; old < slots.length; old += 2)
      if (slots[old + 1]) this.set(slots[old] ?? 0, (slots[old + 1] ?? 0) - 1);
  }

  private find(hash: number): number {
    const mask = this.slots.length - 2;
    let at = (hash / 2 ** 24) & mask;
    while (this.slots[at + 1] !== 0 && this.slots[at] !== hash) at = (at + 2) & mask;
    return at;
  }
}

/**
 * 53 bits from two independent mixes. If two texts of a million meet, which they do in one file of 18,000, the labels
 * that are joined do not fit their text, and `leak measure` refuses the set.
 */
function hashText(text: string): number {
  let [low, high] = [0x811c9dc5 | 0, 0x9e3779b9 ^ text.length];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ unit, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
