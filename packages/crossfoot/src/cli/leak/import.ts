import { formatCount, optionError, pickOptions } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { alignColumns } from "@crossfoot/core/report";
import type { ClassMap, ImportSummary } from "@crossfoot/sovereignbench/import";
import { IMPORT_FILE_OPTIONS, importFile } from "@crossfoot/sovereignbench/node";
import { defineCommand, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { openReport, reportOptions } from "../report.js";
import { pairsFlag } from "./options.js";

export default defineCommand({
  summary: "Turn a labelled file into a test set",
  description:
    "Reads CoNLL and IOB, Hugging Face token rows, spaCy and Prodigy, Label Studio exports, the layouts of ai4privacy, Gretel, Nemotron-PII, TAB and Presidio, as JSON, CSV or Parquet. Every span is checked against its text. If a row is bad, it is listed with its line, nothing is written and the exit status is 1.",
  operands: ["FILE"],
  options: {
    ...toFlags(IMPORT_FILE_OPTIONS, {
      out: ["FILE", "where to write the test set"],
      from: ["FORMAT", "the format, if it is not recognised from the content"],
      mapFile: ["FILE", 'the same in JSON or YAML: {"person": "PERSON", "product": null}'],
      textField: ["NAME", "the field or column that holds the text, if it has an unusual name"],
      tagNames: [
        "A,B",
        "what numbered tags stand for, from 0, as in O,B-PER,I-PER (default: from the data set's metadata)",
      ],
      skipBad: "leave out the bad rows and import the rest",
    }),
    map: pairsFlag(
      "OLD=NEW",
      "rename a class; OLD= drops it, and *= drops all that are not named; a list, or repeated",
    ),
    force: forceOption,
    ...reportOptions,
  },
  examples: [
    "crossfoot leak import labels.csv --out requests.jsonl",
    "crossfoot leak import test.conll --map PER=PERSON,LOC=LOCATION,MISC= --out requests.jsonl",
  ],
  samples: {
    "labels.csv": ["text,label,value", "Write to ann@example.com,EMAIL,ann@example.com", "Where is order 4821?,,"],
  },
  async run([source = ""], values, io) {
    const report = await openReport(values, io);
    const { out } = values;
    const imported = await importFile({
      ...pickOptions(IMPORT_FILE_OPTIONS, values),
      source,
      map: parseMap(values.map),
    });
    const { findings, format, counts, isRefused } = imported;
    findings.forEach(report.add);
    const records = counts.requests + counts.badRows + counts.unlabelledRows;
    const data = { sourceFormat: format, counts, written: isRefused ? [] : [out] };
    return report.close({ files: 1, records }, { notes: describeImport(imported, out), data });
  },
});

function parseMap(pairs: readonly [string | undefined, string][]): ClassMap {
  const entries = pairs.map(([old, name]) => {
    if (old) return [old, name || null] as const;
    throw optionError(
      `--map takes OLD=NEW, or OLD= to drop a class, not ${name}`,
      "For a map in a file, use --map-file.",
    );
  });
  return Object.fromEntries(entries);
}

function describeImport({ format, counts, isRefused }: ImportSummary, out: string): string[] {
  const [badRows, leftOut] = [formatCount(counts.badRows, "bad row"), counts.badRows + counts.unlabelledRows];
  if (isRefused) return [`Nothing was written. Fix the ${badRows}, or add --skip-bad to import the rest.`];
  const listed = (byClass: Record<string, number>): string =>
    Object.entries(byClass)
      .map(([name, count]) => `${formatInteger(count)} ${name}`)
      .join(", ");
  const emptied =
    counts.madeBenign > 0 ? `, of which ${formatInteger(counts.madeBenign)} had only labels that were dropped` : "";
  const rows: [string, string][] = [
    ["Format", format],
    ["Labels", listed(counts.classes)],
    ["Dropped", listed(counts.dropped)],
    ["Benign", `${formatCount(counts.benign, "request")} without labels${emptied}`],
    ["Left out", leftOut > 0 ? formatCount(leftOut, "row") : ""],
  ];
  return [
    ...alignColumns(rows.filter(([, text]) => text !== "")),
    "",
    `Wrote ${formatCount(counts.requests, "request")} with ${formatCount(counts.labels, "label")} to ${out}.`,
  ];
}
