import {
  countOf,
  type Finding,
  findingOf,
  InputError,
  option,
  type OptionsOf,
  type Place,
  requireOptions,
  type RuleInfo,
  show,
} from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { cutWord, leftOutRow, soundRow, unlabelledRows, usedMap } from "../../check/rules/importing.js";
import type { TestRequest } from "../../check/schema/index.js";
import { refuseChunks } from "./conll.js";
import { type ImportFormat, importFormats } from "./layouts.js";
import { classMapOption, describeUnusedKeys, type ImportCounts, mapClass, Requests } from "./requests.js";
import { BadRow, type DraftSpan, type Row } from "./row.js";
import { forEachRow, type Source, wrapBytes } from "./sources.js";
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

export interface Imported {
  /** `undefined` if there are bad rows and `skipBad` was not set. They are parsed when they are first asked for. */
  readonly requests: TestRequest[] | undefined;
  /** The same as JSON Lines, in parts. */
  readLines: (() => Iterable<string>) | undefined;
  format: ImportFormat;
  counts: ImportCounts;
  findings: Finding[];
}

/** Of each rule. The rest are only counted. */
const MOST_LISTED = 1000;
const MOST_BAD_ROWS = 100_000;

/**
 * Turns a labelled file of another tool or data set into test requests, and checks every span against its text.
 *
 * @example const { requests, findings } = await importTestSet(bytes, { map: { person: "PERSON", product: null } });
 */
export async function importTestSet(bytes: Uint8Array, options: ImportOptions = {}): Promise<Imported> {
  requireOptions("importTestSet", options, { ...IMPORT_OPTIONS, name: option.text });
  const { name = "the file", ...rest } = options;
  return importSource(wrapBytes(bytes, name), rest);
}

export async function importSource(source: Source, options: OptionsOf<typeof IMPORT_OPTIONS>): Promise<Imported> {
  const { map = {}, skipBad = false, ...reading } = options;
  const findings = new Findings(source.name);
  const [requests, classes, dropped] = [new Requests(), new Set<string>(), new Map<string, number>()];
  let [badRows, unlabelled] = [0, 0];
  let firstUnlabelled: Place | undefined;

  function take(row: Row): void {
    const draft = row.read();
    if (!draft) {
      if (unlabelled++ === 0) firstUnlabelled = row.place("");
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
      findings.add(cutWord, `the span ${show(value)} starts or ends inside a word`, () => row.place(pointer), pointer);
    });
    requests.add(draft, spans);
  }

  const format = await forEachRow(source, reading, (row) => {
    try {
      take(row);
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      requests.spoil(row.fields?.() ?? []);
      const { message, pointer, place } = error;
      findings.add(
        skipBad ? leftOutRow : soundRow,
        skipBad ? `left out: ${message}` : message,
        () => place ?? row.place(pointer),
        pointer,
      );
      if (++badRows <= MOST_BAD_ROWS) return;
      throw new InputError(`${source.name} has more than ${grouped(MOST_BAD_ROWS)} bad rows, the limit`, {
        reason: "invalid-input",
        findings: findings.list().slice(0, 10),
      });
    }
  });
  if (format === "conll") refuseChunks(classes, map, source.name);
  if (unlabelled > 0) {
    const message = `left out ${countOf(unlabelled, "row")} that nobody labelled, or that an annotator skipped or rejected; this is the first`;
    findings.add(unlabelledRows, message, () => firstUnlabelled ?? {});
  }
  for (const message of describeUnusedKeys(map, classes)) findings.add(usedMap, message);
  const byClass = requests.finish();
  const counts = {
    ...requests.counts,
    classes: byClass,
    badRows,
    unlabelledRows: unlabelled,
    dropped: Object.fromEntries(dropped),
  };
  const isRefused = badRows > 0 && !skipBad;
  if (!isRefused && counts.labels === 0) {
    const why = dropped.size > 0 ? "the map drops all its labels" : "it has no usable labels";
    throw new InputError(`${source.name} gives no test set: read as ${format}, ${why}`, {
      reason: "invalid-input",
      findings: findings.list(),
    });
  }
  let parsed: TestRequest[] | undefined;
  return {
    get requests() {
      if (isRefused) return undefined;
      return (parsed ??= [...requests.read()].flatMap((lines) =>
        (lines.match(/[^\n]+/g) ?? []).map((line) => JSON.parse(line) as TestRequest),
      ));
    },
    readLines: isRefused ? undefined : () => requests.read(),
    format,
    counts,
    findings: findings.list(),
  };
}

/** Keeps the first findings of each rule, so that a file in which every row is bad cannot fill the memory. */
class Findings {
  private readonly listed: Finding[] = [];
  private readonly counts = new Map<RuleInfo, number>();

  constructor(private readonly file: string) {}

  add(rule: RuleInfo, message: string, findPlace = (): Place => ({}), pointer = ""): void {
    const count = (this.counts.get(rule) ?? 0) + 1;
    this.counts.set(rule, count);
    if (count > MOST_LISTED) return;
    const { line, column, endColumn, excerpt } = findPlace();
    this.listed.push({ ...this.make(rule, message, pointer), line, column, endColumn, excerpt });
  }

  list(): Finding[] {
    const cut = [...this.counts].filter(([, count]) => count > MOST_LISTED);
    return [
      ...this.listed,
      ...cut.map(([rule, count]) => this.make(rule, `and ${grouped(count - MOST_LISTED)} more like these`, "")),
    ];
  }

  private make(rule: RuleInfo, message: string, pointer: string): Finding {
    return { file: this.file, ...findingOf(rule, "leak-test-set", { pointer, message }) };
  }
}
