import type { JsonObject } from "@crossfoot/core";
import type { Digest } from "../../check/canonical/digest.js";
import { PROFILE } from "../../check/profile.js";
import { findPrimaryCode } from "../../check/reason-codes.js";
import type { Unchecked } from "../../check/values.js";
import { nameVersion } from "../versions/line.js";
import type { CorpusCase } from "./case.js";
import type { Corpus } from "./corpus.js";

/** A constant of the format: on the 2026-09 line, a bundle whose index words it otherwise does not verify. */
export const INDEX_CANONICALIZATION =
  "JSON objects are sorted by key with insignificant whitespace removed before hashing.";

/** The content of `corpus.json`; only its digests and totals are typed. */
export interface CorpusIndex extends JsonObject {
  summary: { case_count: number; artifact_count: number; category_counts: Record<string, number> };
  digest: Digest;
  digest_basis: { alg: string; canonicalization: unknown; manifest_excludes: string[] };
}

/** What cannot be computed from the corpus is carried over from its present index. */
export function buildIndex({ name, root, line, cases, index, manifest, digest }: Corpus): CorpusIndex {
  const kept: Unchecked<CorpusIndex> = index.object ?? {};
  const categories = new Map<string, number>();
  for (const { category = "missing" } of cases.map(({ definition }) => definition))
    categories.set(category, (categories.get(category) ?? 0) + 1);
  return {
    version: nameVersion("conformance-corpus", line),
    profile: PROFILE,
    conformance_report_schema: kept.conformance_report_schema ?? "schemas/conformance-report.schema.json",
    implementation_report_schema: kept.implementation_report_schema ?? "schemas/implementation-report.schema.json",
    runner: kept.runner,
    limitations: kept.limitations,
    name,
    root,
    case_schema: `${root}/conformance-case.schema.json`,
    digest_basis: {
      alg: "sha-256",
      canonicalization: kept.digest_basis?.canonicalization ?? INDEX_CANONICALIZATION,
      manifest_excludes: [index.path],
    },
    summary: {
      case_count: cases.length,
      category_counts: Object.fromEntries(categories),
      artifact_count: manifest.length,
    },
    digest,
    cases: cases.map(describeCase),
    manifest,
  };
}

function describeCase({ id, file, definition, artifacts, expected }: CorpusCase): JsonObject {
  const { category, title = id, validation_focus = [], pairing, sut_inputs } = definition;
  return {
    case_id: id,
    path: file.path,
    category,
    title,
    expected_outcome: expected.outcome,
    expected_should_execute: expected.shouldExecute,
    expected_primary_reason_code: findPrimaryCode(expected.reasonCodes),
    expected_reason_codes: expected.reasonCodes,
    validation_focus,
    artifacts,
    ...(pairing !== undefined && { pairing }),
    ...(sut_inputs !== undefined && { sut_inputs }),
  };
}
