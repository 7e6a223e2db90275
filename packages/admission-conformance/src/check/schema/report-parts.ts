import Type from "typebox";
import { closed, Count, Text } from "./common.js";

export const ArtifactMode = Type.Enum(["corpus-fixture-validation", "generated-receipts"]);
export const ModeCounts = Type.Object({ "corpus-fixture-validation": Count, "generated-receipts": Count }, closed);
export const CanonicalBasis = Type.Literal("json-sorted-no-whitespace");
export const Summary = Type.Object({ total: Count, passed: Count, failed: Count, skipped: Count });

export const implementation = {
  name: Text,
  type: Text,
  version: Text,
  language: Text,
  source: Type.Optional(Text),
  commit: Type.Optional(Text),
};

const CodeOrNull = Type.Union([Text, Type.Null()]);

export const caseResult = {
  case_id: Text,
  artifact_mode: Type.Optional(ArtifactMode),
  expected_outcome: Text,
  actual_outcome: Text,
  expected_should_execute: Type.Boolean(),
  actual_should_execute: Type.Union([Type.Boolean(), Type.Null()]),
  expected_primary_reason_code: CodeOrNull,
  actual_primary_reason_code: CodeOrNull,
  pass: Type.Boolean(),
};

/** A report that has `key` is of a comparison, so each item of its `list` names its mode. */
export function modesRequiredBy(key: string, list: string): object {
  return { if: { required: [key] }, then: { properties: { [list]: { items: { required: ["artifact_mode"] } } } } };
}
