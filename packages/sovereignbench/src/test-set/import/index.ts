import {
  countOf,
  type Finding,
  findingOf,
  InputError,
  option,
  type Place,
  requireOptions,
  type RuleInfo,
  show,
} from "@crossfoot/core";
import { cutWord, leftOutRow, soundRow, unlabelledRows, usedMap } from "../../check/rules/importing.js";
import type { TestRequest } from "../../check/schema/index.js";
import { refuseChunks } from "./conll.js";
import { type ImportFormat, importFormats } from "./layouts.js";
import {
  type ClassMap,
  classMapOption,
  type ImportCounts,
  mapClass,
  Requests,
  describeUnusedKeys,
} from "./requests.js";
import { BadRow, type Row } from "./row.js";
import { forEachRow, type SourceOptions } from "./sources.js";
import { checkSpans } from "./spans.js";

export { type ClassMap, type ImportCounts, type ImportFormat, importFormats, type SourceOptions, type TestRequest };

export interface ImportOptions extends SourceOptions {
  /** How findings name the file. */
  name?: string;
  map?: ClassMap;
  /** Leave out the rows that have a bad span, with a warning for each. Otherwise each is an error. */
  skipBad?: boolean;
}

export interface Imported {
  /** `undefined` if there are bad rows and `skipBad` was not set. */
  requests: TestRequest[] | undefined;
  format: ImportFormat;
  counts: ImportCounts;
  findings: Finding[];
}

const KIND = "leak-test-set";

/**
 * Turns a labelled file of another tool or data set into test requests, and checks every span against its text.
 *
 * @example const { requests, findings } = await importTestSet(bytes, { map: { person: "PERSON", product: null } });
 */
export async function importTestSet(bytes: Uint8Array, options: ImportOptions = {}): Promise<Imported> {
  requireOptions("importTestSet", options, {
    ...{ name: option.text, from: option.oneOf(...importFormats), textField: option.text },
    ...{ map: classMapOption, skipBad: option.flag },
  });
  const { name: file = "the file", map = {}, skipBad = false } = options;
  const findings: Finding[] = [];
  const say = (rule: RuleInfo, message: string, { line, column, endColumn, excerpt }: Place = {}, pointer = ""): void =>
    void findings.push({ file, line, column, endColumn, excerpt, ...findingOf(rule, KIND, { pointer, message }) });
  const [requests, classes, dropped] = [new Requests(), new Set<string>(), new Map<string, number>()];
  const unlabelled: Place[] = [];
  let badRows = 0;

  function take(row: Row): void {
    const draft = row.read();
    if (!draft) return void unlabelled.push(unlabelled[0] ?? row.place(""));
    const kept = draft.spans.flatMap((span) => {
      classes.add(span.class);
      const name = mapClass(span.class, map);
      if (name === null) dropped.set(span.class, (dropped.get(span.class) ?? 0) + 1);
      return name === null ? [] : { ...span, class: name };
    });
    requests.add(
      draft,
      checkSpans(draft.text, kept, ({ pointer }, value) =>
        say(cutWord, `the span ${show(value)} starts or ends inside a word`, row.place(pointer), pointer),
      ),
    );
  }

  const format = await forEachRow(bytes, file, options, (row) => {
    try {
      take(row);
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      badRows++;
      requests.spoil(row.fields ?? []);
      const { message, pointer, place = row.place(pointer) } = error;
      say(skipBad ? leftOutRow : soundRow, skipBad ? `left out: ${message}` : message, place, pointer);
    }
  });

  if (format === "conll") refuseChunks(classes, map, file);
  if (unlabelled.length > 0) {
    const rows = countOf(unlabelled.length, "row");
    say(
      unlabelledRows,
      `left out ${rows} that nobody labelled, or that an annotator skipped or rejected; this is the first`,
      unlabelled[0],
    );
  }
  for (const message of describeUnusedKeys(map, classes)) say(usedMap, message);
  const { rows, counts } = requests.all();
  const complete = { ...counts, badRows, unlabelledRows: unlabelled.length, dropped: Object.fromEntries(dropped) };
  if (badRows > 0 && !skipBad) return { requests: undefined, format, counts: complete, findings };
  if (counts.labels > 0) return { requests: rows, format, counts: complete, findings };
  const why = dropped.size > 0 ? "the map drops all its labels" : "it has no usable labels";
  throw new InputError(`${file} gives no test set: read as ${format}, ${why}`, { reason: "invalid-input", findings });
}
