import type { RuleInfo } from "@crossfoot/core";

export const soundRow: RuleInfo = {
  id: "sovereignbench/bad-row",
  severity: "error",
  basis: "arithmetic",
  summary: "Each imported row can be read, and each of its spans fits its text",
  explanation:
    "Leaks are found by position, so a span that is off would score the wrong characters. Fix the row, or pass --skip-bad to leave out such rows.",
};

export const leftOutRow: RuleInfo = {
  id: "sovereignbench/row-left-out",
  severity: "warning",
  basis: "judgement",
  summary: "With --skip-bad, no row has to be left out",
  explanation:
    "The whole request is left out, because a value that lost its label could leak unnoticed. If many rows are bad, the rest may no longer be typical of the set.",
};

export const unlabelledRows: RuleInfo = {
  id: "sovereignbench/unlabelled-rows",
  severity: "warning",
  basis: "judgement",
  summary: "Each imported row has an accepted annotation",
  explanation:
    "A task that was skipped, rejected or never annotated may hold personal data. It is left out, not imported as a benign request.",
};

export const cutWord: RuleInfo = {
  id: "sovereignbench/span-cuts-word",
  severity: "warning",
  basis: "judgement",
  summary: "An imported span that has only offsets starts and ends between words",
  explanation:
    "Offsets must count code points from 0, with the end one past the last character. Many cut words mean that the file counts in another way, or that its line ends have changed.",
};

export const usedMap: RuleInfo = {
  id: "sovereignbench/unused-class",
  severity: "warning",
  basis: "judgement",
  summary: "Each class in the import's map occurs in the file",
  explanation: "A misspelt class is neither renamed nor dropped as you meant. Names are case-sensitive.",
};
