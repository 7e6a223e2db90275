import { didYouMean, isObject, option, show } from "@crossfoot/core";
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

interface Pending extends Omit<Draft, "spans"> {
  spans: Span[][];
  hadLabels: boolean;
}

/** Collects rows into requests. */
export class Requests {
  private readonly pending: Pending[] = [];
  private readonly byTask = new Map<string, Pending>();
  private readonly spoilt = new Set<unknown>();

  add(draft: Draft, spans: Span[]): void {
    const key = draft.task === undefined ? undefined : `${draft.task}\n${draft.text}`;
    const known = key === undefined ? undefined : this.byTask.get(key);
    const request = known ?? { ...draft, spans: [], hadLabels: false };
    if (!known) this.pending.push(request);
    if (key !== undefined) this.byTask.set(key, request);
    request.spans.push(spans);
    request.hadLabels ||= draft.spans.length > 0;
  }

  /** Where a request is spread over several rows, one bad row takes out all: it would lack a label. */
  spoil(fields: readonly unknown[]): void {
    for (const field of fields) if (typeof field === "string") this.spoilt.add(field);
  }

  all(): { rows: TestRequest[]; counts: Omit<ImportCounts, "dropped" | "badRows" | "unlabelledRows"> } {
    const [classes, unique] = [new Map<string, number>(), uniqueIds()];
    const counts = { benign: 0, madeBenign: 0, labels: 0 };
    const rows = this.pending
      .filter(({ task, text }) => task === undefined || !this.spoilt.has(text))
      .map(({ text, id, language, spans: ofRows, hadLabels }): TestRequest => {
        const spans = distinctSpans(ofRows.flat());
        for (const span of spans) classes.set(span.class, (classes.get(span.class) ?? 0) + 1);
        counts.labels += spans.length;
        if (spans.length === 0) counts.benign++;
        if (spans.length === 0 && hadLabels) counts.madeBenign++;
        return { formatVersion: 1, id: id === undefined ? undefined : unique(id), language, text, spans };
      });
    const commonestFirst = [...classes].sort(([, a], [, b]) => b - a);
    return { rows, counts: { requests: rows.length, ...counts, classes: Object.fromEntries(commonestFirst) } };
  }
}

/** A second `a` becomes `a#2`: Nemotron-PII, for one, uses each id twice. */
function uniqueIds(): (id: string) => string {
  const uses = new Map<string, number>();
  return function unique(id: string): string {
    const count = (uses.get(id) ?? 0) + 1;
    uses.set(id, count);
    return count === 1 ? id : unique(`${id}#${count}`);
  };
}

/** A new name for each class, or `null` to drop its labels. The key `*` stands for every class that is not named. */
export type ClassMap = Readonly<Record<string, string | null>>;

export const classMapOption = option.is(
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
