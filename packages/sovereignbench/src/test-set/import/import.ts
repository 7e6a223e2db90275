import {
  formatCount,
  type Finding,
  findingOf,
  InputError,
  LIMITS,
  option,
  type OptionsOf,
  requireOptions,
  type RuleInfo,
  show,
  watchHeap,
} from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { decodeLoosely } from "@crossfoot/core/text";
import { cutWord, leftOutRow, soundRow, unlabelledRows, usedMap } from "../../check/rules/importing.js";
import type { TestRequest } from "../../check/schema/index.js";
import { type DataFile, wrapBytes } from "../files.js";
import { type ImportCounts, type Spool, TestSetBuilder } from "./builder.js";
import { classMapOption, describeUnusedKeys, mapClass, refuseChunks } from "./classes.js";
import { detectFormat, type ImportFormat, importFormats, LAYOUTS } from "./layouts.js";
import { BadRow, type DraftSpan, requireObject, type Row } from "./row.js";
import { forEachRow, refuseFormat } from "./sources.js";
import { checkSpans } from "./spans.js";

export const IMPORT_OPTIONS = {
  /** The format. By default it is told from the content. */
  from: option.oneOf(...importFormats),
  /** The field or column that holds the text, if it has an unusual name. */
  textField: option.text,
  /** What each number among a row's tags stands for, from 0. By default they come from the data set's metadata. */
  tagNames: option.listOf(option.name),
  map: classMapOption,
  /** Leave out the rows that have a bad span, with a warning for each. Otherwise each is an error. */
  skipBad: option.flag,
};

export interface ImportOptions extends OptionsOf<typeof IMPORT_OPTIONS> {
  /** How findings name the file. */
  name?: string;
}

export interface ImportSummary {
  /** There are bad rows and `skipBad` was not set, so there is no test set. */
  isRefused: boolean;
  format: ImportFormat;
  counts: ImportCounts;
  findings: Finding[];
}

export interface Imported extends ImportSummary {
  /** `undefined` if the import is refused. */
  requests: TestRequest[] | undefined;
}

const FINDING_BYTES = 512;

/**
 * Turns a labelled file of another tool or data set into test requests, and checks every span against its text.
 *
 * @example const { requests, findings } = await importTestSet(bytes, { map: { person: "PERSON", product: null } });
 */
export async function importTestSet(bytes: Uint8Array, options: ImportOptions = {}): Promise<Imported> {
  requireOptions("importTestSet", options, { ...IMPORT_OPTIONS, name: option.text });
  const { name = "the file", ...rest } = options;
  let requests: TestRequest[] | undefined;
  const parse = (part: Uint8Array): TestRequest[] =>
    (decodeLoosely(part).match(/[^\n]+/g) ?? []).map((line) => JSON.parse(line) as TestRequest);
  const summary = await importRows(
    wrapBytes(bytes, name),
    rest,
    (part) => () => new TextEncoder().encode(part),
    (parts) => (requests = Array.from(parts, parse).flat()),
  );
  return { ...summary, requests };
}

/** Gives `write` the test set as JSON Lines, in parts, unless the import is refused. */
export async function importRows(
  source: DataFile,
  options: OptionsOf<typeof IMPORT_OPTIONS>,
  spool: Spool,
  write: (parts: Iterable<Uint8Array>) => void,
): Promise<ImportSummary> {
  const { from, textField, tagNames, map = {}, skipBad = false } = options;
  const findings: Finding[] = [];
  function report(rule: RuleInfo, message: string, row?: Row, pointer = ""): void {
    const { line, column, endColumn, excerpt } = row?.place(pointer) ?? {};
    // A copy, since the excerpt itself would keep a whole block of the file in memory.
    const place = { file: source.path, line, column, endColumn, excerpt: structuredClone(excerpt) };
    watchHeap(FINDING_BYTES);
    findings.push(Object.assign(place, findingOf(rule, "leak-test-set", { pointer, message })));
  }
  const [builder, classes, dropped] = [new TestSetBuilder(spool), new Set<string>(), new Map<string, number>()];
  // Any of the layouts can be saved as CSV.
  let format: ImportFormat | undefined = from === "csv" ? undefined : from;
  let [badRows, unlabelled] = [0, 0];
  let firstUnlabelled: Row | undefined;

  function take(row: Row): void {
    if (row.fault) throw row.fault;
    const fields = requireObject(row.value, "");
    format ??= detectFormat(fields);
    if (format === undefined) throw new BadRow("", "this row has no labels in a layout that can be imported");
    const draft = LAYOUTS[format].read(fields, { textField, tagNames: tagNames ?? row.tagNames });
    if (!draft) {
      if (unlabelled++ === 0) firstUnlabelled = row;
      return;
    }
    const kept: DraftSpan[] = [];
    for (const span of draft.spans) {
      classes.add(span.class);
      const name = mapClass(span.class, map);
      if (name === null) dropped.set(span.class, (dropped.get(span.class) ?? 0) + 1);
      else kept.push(name === span.class ? span : { ...span, class: name });
    }
    const spans = checkSpans(draft.text, kept, ({ pointer }, value) => {
      report(cutWord, `the span ${show(value)} starts or ends inside a word`, row, pointer);
    });
    builder.add(draft, spans);
  }

  await forEachRow(source, options, (row) => {
    try {
      take(row);
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      builder.excludeTexts(Object.values(row.value ?? {}));
      report(skipBad ? leftOutRow : soundRow, (skipBad ? "left out: " : "") + error.message, row, error.pointer);
      if (++badRows <= LIMITS.strangers) return;
      const message = `${source.path} has more than ${formatInteger(LIMITS.strangers)} bad rows, the limit`;
      throw new InputError(message, { findings: findings.slice(0, 10) });
    }
  });
  if (format === undefined) throw refuseFormat(source.path);
  if (format === "conll") refuseChunks(classes, map, source.path);
  if (unlabelled > 0) {
    const message = `left out ${formatCount(unlabelled, "row")} that nobody labelled, or that an annotator skipped or rejected; this is the first`;
    report(unlabelledRows, message, firstUnlabelled);
  }
  for (const message of describeUnusedKeys(map, classes)) report(usedMap, message);

  const isRefused = badRows > 0 && !skipBad;
  const noLabels = `read as ${format}, ${dropped.size > 0 ? "the map drops all its labels" : "it has no usable labels"}`;
  function* listParts(): Generator<Uint8Array, void> {
    yield* builder.finish();
    if (isRefused || builder.counts.labels > 0) return;
    throw new InputError(`${source.path} gives no test set: ${noLabels}`, { findings });
  }
  // A refused import still counts what it would have written.
  if (isRefused) Array.from(listParts(), ({ length }) => length);
  else write(listParts());
  const commonest = [...builder.classes].filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a);
  const rest = { badRows, unlabelledRows: unlabelled, dropped: Object.fromEntries(dropped) };
  return {
    isRefused,
    format,
    counts: { ...builder.counts, classes: Object.fromEntries(commonest), ...rest },
    findings,
  };
}
