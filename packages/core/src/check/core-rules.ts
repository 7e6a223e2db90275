import { inMebibytes, LIMITS } from "./limits.js";
import type { RuleInfo } from "./rule.js";

function defineFormRule(name: string, summary: string, explanation: string, citation?: string): RuleInfo {
  const basis = citation === undefined ? "schema" : "standard";
  return { id: `core/${name}`, severity: "error", basis, summary, explanation, ...(citation && { citation }) };
}

export const syntax = defineFormRule(
  "syntax",
  "The text is JSON, JSON Lines or YAML",
  "The message names the first thing that a parser cannot read, such as a comment, a trailing comma or a curly quote. In JSON Lines, every other line is still checked.",
  "RFC 8259, YAML 1.2",
);

export const encoding = defineFormRule(
  "encoding",
  "The bytes are UTF-8 or UTF-16",
  "Other encodings cannot be told apart, and a guess would change names and ids silently. Save the file as UTF-8.",
  "RFC 8259 §8.1",
);

export const duplicateKey = defineFormRule(
  "duplicate-key",
  "No object has the same key twice",
  "Some parsers keep the first value and some the last, so a person and a program can read different figures from one record. Remove one of the two.",
  "RFC 7493 §2.3",
);

export const numberRange = defineFormRule(
  "number-range",
  "Every number fits a double",
  "A number beyond about 1.8e308 reads as infinity, with which nothing can be recomputed.",
  "RFC 7493 §2.2",
);

export const limit = defineFormRule(
  "limit",
  "The input is within the limits of size and nesting",
  `A record may be ${inMebibytes(LIMITS.recordSize)} and ${LIMITS.nesting} levels deep, a JSON file ${inMebibytes(LIMITS.documentSize)}, and a YAML file ${inMebibytes(LIMITS.yamlSize)} with half a million tokens in a document and a million values once its aliases are expanded. JSON Lines may be of any length. What was refused was not checked, so it cannot pass.`,
  "RFC 8259 §9",
);

export const unknownKind = defineFormRule(
  "unknown-kind",
  "The record is of a known kind",
  "Checking nothing is no pass. If the record is too damaged to be recognised, name its kind with --as. Files of no known kind that are met while walking a folder are skipped and counted.",
);

export const unreadable = defineFormRule(
  "unreadable",
  "The record can be read to its end",
  "A value that is not JSON data, such as one that contains itself or has a getter that throws, cannot be checked and so cannot pass.",
);

export const wrongType = defineFormRule(
  "type",
  "Each value has the type that the schema gives",
  "The usual causes are a number in quotes and, in YAML, a version or a hash without them.",
);

export const missingKey = defineFormRule(
  "missing-key",
  "Every required key is present",
  "`crossfoot schema KIND` prints the keys of a kind, and what each holds.",
);

export const unknownKey = defineFormRule(
  "unknown-key",
  "A closed object has no other keys than the schema's",
  "The schema allows no extensions here. If the key is close to a known one, the message names it.",
);

export const wrongValue = defineFormRule(
  "value",
  "Each value is one that the schema allows",
  "Covers lists of allowed values, ranges, patterns, lengths and items that must be unique.",
);

export const wrongFormat = defineFormRule(
  "format",
  "Dates, times and URIs are well formed",
  "A time needs a real day, a T, seconds and a zone: 2026-03-01T09:30:00Z or 2026-03-01T10:30:00+01:00. A leap second is valid. A URI needs a scheme.",
  "RFC 3339, RFC 3986",
);

export const misspeltKey: RuleInfo = {
  id: "core/misspelt-key",
  severity: "warning",
  basis: "judgement",
  summary: "An extra key is not a near miss of a known one",
  explanation:
    "The schema allows extra keys here, so a misspelt optional key is valid, and every reader ignores its value without a word.",
};

export const figuresUnchecked: RuleInfo = {
  id: "core/figures-unchecked",
  severity: "info",
  basis: "schema",
  summary: "Says when a record's figures went unchecked",
  explanation: "Figures are checked only in a record that matches its schema. Fix the errors and check again.",
};

export const evidenceLacking: RuleInfo = {
  id: "core/evidence-lacking",
  severity: "warning",
  basis: "judgement",
  summary: "A record comes with the evidence that it can be recomputed from",
  explanation:
    "Without its evidence, a record can only be shown to agree with itself, which invented figures do too. Ask the sender for the files that the message names.",
};

export const evidenceUnusable: RuleInfo = {
  id: "core/evidence-unusable",
  severity: "error",
  basis: "schema",
  summary: "The evidence for a record can be read",
  explanation: "A file that poses as evidence and cannot be used supports nothing. Ask the sender for the original.",
};

export const pageDiffers: RuleInfo = {
  id: "core/page-differs",
  severity: "error",
  basis: "arithmetic",
  summary: "An HTML report is the one that its evidence gives",
  explanation:
    "People read the page and not the records, so verify makes the page again and compares the two. Ask the sender for the original.",
};

export const toolRule: RuleInfo = {
  id: "core/tool-rule",
  severity: "error",
  basis: "schema",
  summary: "A rule on tool calls compiles, and has an id of its own",
  explanation: "A rule that cannot be compiled would forbid nothing, so the whole file is refused.",
};

/** The rules on syntax, shape and evidence, which hold for every kind. */
export const coreRules: readonly RuleInfo[] = [
  syntax,
  encoding,
  duplicateKey,
  numberRange,
  limit,
  unknownKind,
  unreadable,
  wrongType,
  missingKey,
  unknownKey,
  wrongValue,
  wrongFormat,
  misspeltKey,
  figuresUnchecked,
  evidenceLacking,
  evidenceUnusable,
  pageDiffers,
  toolRule,
];
