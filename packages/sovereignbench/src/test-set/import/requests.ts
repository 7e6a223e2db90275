import { didYouMean, InputError, isObject, option, show } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import type { TestRequest } from "../../check/schema/index.js";
import type { Draft } from "./row.js";
import { distinctSpans, type Span } from "./spans.js";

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
const BATCH = 1024;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

interface Pending extends Omit<Draft, "spans"> {
  spans: Span[];
  hadLabels: boolean;
}

type Stored = TestRequest & { text: string };

/**
 * Collects rows into the lines of a test set. Rows of one request may stand anywhere in the file, so no line is final
 * before the end. Until then the lines wait as bytes, outside the heap, and texts are known by their hashes.
 */
export class Requests {
  readonly counts = { requests: 0, benign: 0, madeBenign: 0, labels: 0 };
  private readonly classes = new Map<string, number>();
  private readonly batches: Uint8Array[] = [];
  private batch: string[] = [];
  private size = 0;
  /** The request whose rows are being read. */
  private open: Pending | undefined;
  /** By the hash of a text and its task, the first line that has them. */
  private readonly firstLines = new Map<number, number>();
  /** For each later line that has them too, that first line. */
  private readonly repeats = new Map<number, number>();
  /** The lines whose labels were all dropped. */
  private readonly emptied = new Set<number>();
  private readonly idUses = new Map<number, number>();
  private readonly spoilt = new Set<number>();
  private hasTasks = false;

  add(draft: Draft, spans: Span[]): void {
    const { open } = this;
    const hadLabels = draft.spans.length > 0;
    if (open?.task !== undefined && open.task === draft.task && open.text === draft.text) {
      for (const span of spans) open.spans.push(span);
      open.hadLabels ||= hadLabels;
      return;
    }
    this.close();
    this.open = { text: draft.text, id: draft.id, language: draft.language, task: draft.task, spans, hadLabels };
  }

  /** Where a request is spread over several rows, one bad row takes out all: it would lack a label. */
  spoil(fields: readonly unknown[]): void {
    for (const field of fields) if (typeof field === "string") this.spoilt.add(hashText(field));
  }

  /** Joins the rows that stood apart. Returns the labels of each class, commonest first. */
  finish(): Record<string, number> {
    this.close();
    this.flush();
    this.firstLines.clear();
    this.idUses.clear();
    if (this.repeats.size > 0 || (this.hasTasks && this.spoilt.size > 0)) this.revise();
    return Object.fromEntries([...this.classes].filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a));
  }

  /** The test set, many lines at a time. */
  *read(): Generator<string, void> {
    for (const bytes of this.batches) yield decoder.decode(bytes);
  }

  private close(): void {
    if (!this.open) return;
    const { text, id, language, task, hadLabels } = this.open;
    const spans = distinctSpans(this.open.spans);
    this.open = undefined;
    const key = task === undefined ? undefined : hashText(text, hashText(task));
    const first = key === undefined ? undefined : this.firstLines.get(key);
    if (first !== undefined) this.repeats.set(this.size, first);
    else if (key !== undefined) this.firstLines.set(key, this.size);
    if (hadLabels && spans.length === 0) this.emptied.add(this.size);
    if (this.size === MOST_REQUESTS) {
      throw new InputError(`the file has more than ${grouped(MOST_REQUESTS)} requests, the limit`, {
        reason: "too-large",
        hint: "Import a part of it.",
      });
    }
    this.hasTasks ||= key !== undefined;
    this.count(spans, this.size, 1);
    const unique = id === undefined || first !== undefined ? id : this.makeUnique(id);
    this.batch.push(`${JSON.stringify({ formatVersion: 1, id: unique, language, text, spans })}\n`);
    if (++this.size % BATCH === 0) this.flush();
  }

  private flush(): void {
    this.batches.push(encoder.encode(this.batch.join("")));
    this.batch = [];
  }

  /** Goes backwards, so that the later rows of a request are met before its first. */
  private revise(): void {
    /** By first line, the spans of its later rows, as JSON. */
    const waiting = new Map<number, string>();
    for (const [batch, bytes] of [...this.batches.entries()].reverse()) {
      const lines = decoder.decode(bytes).split("\n").slice(0, -1);
      for (let at = lines.length - 1; at >= 0; at--)
        lines[at] = this.reviseLine(lines[at] ?? "", batch * BATCH + at, waiting);
      this.batches[batch] = encoder.encode(lines.join(""));
    }
  }

  private reviseLine(line: string, index: number, waiting: Map<number, string>): string {
    const [first, later] = [this.repeats.get(index), waiting.get(index)];
    if (first === undefined && later === undefined && this.spoilt.size === 0) return `${line}\n`;
    const request = JSON.parse(line) as Stored;
    this.count(request.spans, index, -1);
    waiting.delete(index);
    if (this.spoilt.has(hashText(request.text))) return "";
    if (first !== undefined) {
      waiting.set(first, `,${JSON.stringify(request.spans)}${waiting.get(first) ?? ""}`);
      return "";
    }
    const spans = distinctSpans([request.spans, ...(JSON.parse(`[[]${later ?? ""}]`) as Span[][])].flat());
    this.count(spans, index, 1);
    return `${JSON.stringify({ ...request, spans })}\n`;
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

/**
 * 53 bits from two independent mixes. If two texts of a million meet, which they do in one file of 18,000, the labels
 * that are joined do not fit their text, and `leak measure` refuses the set.
 */
function hashText(text: string, seed = 0): number {
  let [low, high] = [0x811c9dc5 ^ seed, 0x9e3779b9 ^ text.length];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ unit, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A new name for each class, or `null` to drop its labels. The key `*` stands for every class that is not named. */
export type ClassMap = Readonly<Record<string, string | null>>;

export const classMapOption = option.is<ClassMap>(
  "an object that gives each class a new name or null",
  (map) =>
    isObject(map) && Object.values(map).every((name) => name === null || (typeof name === "string" && name !== "")),
);

export function mapClass(name: string, map: ClassMap): string | null {
  const key = [name, "*"].find((candidate) => Object.hasOwn(map, candidate));
  return key === undefined ? name : (map[key] ?? null);
}

/** A sentence for each key of the map that is not among the file's classes. */
export function describeUnusedKeys(map: ClassMap, classes: ReadonlySet<string>): string[] {
  const unmapped = [...classes].filter((name) => !Object.hasOwn(map, name));
  return Object.keys(map)
    .filter((key) => key !== "*" && !classes.has(key))
    .map((key) => `the map names the class ${show(key)}, which the file does not have${didYouMean(key, unmapped)}`);
}
