import { countOf, InputError } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { type ClassMap, type Imported, importFormats } from "@crossfoot/sovereignbench/import";
import { importFile } from "@crossfoot/sovereignbench/node";
import { defineCommand, forceOption } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { alignColumns, listArgument, splitPair } from "./arguments.js";

export default defineCommand({
  summary: "Turn a labelled file into a test set",
  description:
    "Reads CoNLL and IOB, Hugging Face token rows, spaCy and Prodigy, Label Studio exports, the layouts of ai4privacy, Gretel, Nemotron-PII, TAB and Presidio, as JSON, CSV or Parquet. Every span is checked against its text. If a row is bad, it is listed with its line, nothing is written and the exit status is 1.",
  operands: ["FILE"],
  options: {
    out: { value: "FILE", required: true, help: "where to write the test set" },
    from: { value: "FORMAT", choices: importFormats, help: "the format, if it is not recognised from the content" },
    map: {
      value: "OLD=NEW",
      multiple: true,
      help: "rename a class; OLD= drops it, and *= drops all that are not named; a list, or repeated",
    },
    "map-file": { value: "FILE", help: 'the same in JSON or YAML: {"person": "PERSON", "product": null}' },
    "text-field": { value: "NAME", help: "the field or column that holds the text, if it has an unusual name" },
    "tag-names": {
      value: "A,B",
      multiple: true,
      help: "what numbered tags stand for, from 0, as in O,B-PER,I-PER (default: from the data set's metadata)",
    },
    "skip-bad": { help: "leave out the bad rows and import the rest" },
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
    const { out, from, force, "map-file": mapFile, "text-field": textField, "skip-bad": skipBad } = values;
    const imported = await importFile({
      source,
      out,
      from,
      force,
      mapFile,
      textField,
      skipBad,
      tagNames: listArgument(values["tag-names"]),
      map: parseMap(values.map),
    });
    const { findings, format, counts, readLines } = imported;
    findings.forEach(report.add);
    const records = counts.requests + counts.badRows + counts.unlabelledRows;
    const data = { sourceFormat: format, counts, written: readLines ? [out] : [] };
    return report.close({ files: 1, records }, { notes: describeImport(imported, out), data });
  },
});

function parseMap(texts: readonly string[]): ClassMap {
  const entries = (listArgument(texts) ?? []).map((text) => {
    const [old, name] = splitPair(text);
    if (old) return [old, name || null] as const;
    throw new InputError(`--map takes OLD=NEW, or OLD= to drop a class, not ${text}`, {
      reason: "invalid-option",
      hint: "For a map in a file, use --map-file.",
    });
  });
  return Object.fromEntries(entries);
}

function describeImport({ format, counts, readLines }: Imported, out: string): string[] {
  if (!readLines)
    return [
      `Nothing was written. Fix the ${countOf(counts.badRows, "bad row")}, or add --skip-bad to import the rest.`,
    ];
  const listed = (byClass: Record<string, number>): string =>
    Object.entries(byClass)
      .map(([name, count]) => `${grouped(count)} ${name}`)
      .join(", ");
  const emptied =
    counts.madeBenign > 0 ? `, of which ${grouped(counts.madeBenign)} had only labels that were dropped` : "";
  const rows: [string, string][] = [
    ["Format", format],
    ["Labels", listed(counts.classes)],
    ["Dropped", listed(counts.dropped)],
    ["Benign", `${countOf(counts.benign, "request")} without labels${emptied}`],
    [
      "Left out",
      counts.badRows + counts.unlabelledRows > 0 ? countOf(counts.badRows + counts.unlabelledRows, "row") : "",
    ],
  ];
  return [
    ...alignColumns(rows.filter(([, text]) => text !== "")),
    "",
    `Wrote ${countOf(counts.requests, "request")} with ${countOf(counts.labels, "label")} to ${out}.`,
  ];
}
