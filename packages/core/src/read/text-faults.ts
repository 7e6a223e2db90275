import { duplicateKey, limit, numberRange } from "../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../check/finding.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import { findingOf, type RuleInfo } from "../check/rule.js";
import { show } from "../check/wording.js";
import type { SourceText, Span } from "./source.js";

export const TOO_DEEP = `nested more than ${LIMITS.nesting} levels deep, which is the limit`;

export function createTextFault(
  rule: RuleInfo,
  message: string,
  source: SourceText,
  span: Span,
  pointer = "",
): Finding {
  return { ...findingOf(rule, UNKNOWN_KIND, { pointer, message }), ...source.place(span) };
}

export function describeDuplicateKey(
  key: string,
  source: SourceText,
  first: Span,
  again: Span,
  pointer: string,
): Finding {
  const place = source.place(first);
  const message = `duplicate key ${show(key)}, first given at line ${place.line}, column ${place.column}; parsers differ on which value counts`;
  const related = [{ message: "first given here", pointer, ...place }];
  return { ...createTextFault(duplicateKey, message, source, again, pointer), atKey: true, related };
}

export function describeInfiniteNumber(source: SourceText, span: Span, pointer: string): Finding {
  return createTextFault(
    numberRange,
    "this number is too large for a double, and reads as infinity",
    source,
    span,
    pointer,
  );
}

export const TOO_LARGE = `this record is larger than ${inMebibytes(LIMITS.recordSize)}, which is the limit`;

export function describeLargeRecord(source: SourceText, start: number): Finding {
  return createTextFault(limit, TOO_LARGE, source, { start, end: start + 1 });
}
