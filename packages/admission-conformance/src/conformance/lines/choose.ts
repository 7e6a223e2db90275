import { isArray, listOf, show } from "@crossfoot/core";
import { PROFILE } from "../../check/profile.js";
import { notUnderstood, staleIndex } from "../../check/rules/conformance.js";
import { dig } from "../../check/values.js";
import { type Fault, faultsIn } from "../fault.js";
import type { SourceFile, Tree } from "../source-file.js";
import { EARLY_JULY, FIRST_JULY, JULY } from "./july.js";
import { type Line, versionOf } from "./line.js";
import { SEPTEMBER } from "./september.js";

/** Oldest first. */
export const LINES = [JULY, SEPTEMBER];
export const NEWEST = SEPTEMBER;
export const REGISTRY = "registries/evidence-vocabulary.v0.3.json";

/**
 * The line that a corpus's index names. Cases that need the newer line get its rules even under an older index, as
 * when they were just added. Without an index, the vocabulary's version stands in.
 */
export function lineOf(
  tree: Tree,
  index: SourceFile,
  cases: readonly SourceFile[],
): { line: Line; unknown?: Fault; warnings: Fault[] } {
  const named = index.object
    ? LINES.find((line) => index.object?.version === versionOf("conformance-corpus", line))
    : (LINES.find((line) => tree.open(REGISTRY).object?.version === versionOf("evidence-vocabulary", line)) ?? JULY);
  if (!named || (index.object && index.object.profile !== PROFILE))
    return { line: named ?? NEWEST, unknown: unknownCorpus(index, named ? "profile" : "version"), warnings: [] };
  if (named === SEPTEMBER) return { line: named, warnings: [] };

  const newer = cases.find(needsSeptember);
  if (!newer) return { line: julyRelease(tree), warnings: [] };
  const message = `the index is of the 2026-07 line, but ${newer.path} is of the 2026-09 line, so that line's rules apply`;
  return {
    line: SEPTEMBER,
    warnings: index.object ? faultsIn(index, staleIndex, { pointer: "/version", message }) : [],
  };
}

function unknownCorpus(index: SourceFile, key: "version" | "profile"): Fault {
  const known = key === "profile" ? [PROFILE] : LINES.map((line) => versionOf("conformance-corpus", line));
  const actual = index.object?.[key];
  const message = `the corpus's ${key} is ${show(actual ?? null)}; Crossfoot knows only ${listOf(known)}`;
  return { rule: notUnderstood, file: index, pointer: actual === undefined ? "" : `/${key}`, message, actual };
}

function needsSeptember({ object: fields = {} }: SourceFile): boolean {
  const { al2_context_checks: checks } = fields;
  const asksStatus = isArray(checks) && checks.some((check) => dig(check, "kind") === "status");
  return asksStatus || "sut_inputs" in fields || "request_binding" in fields;
}

/** These rules changed without a new version, so only the checkout's own schemas show which it has. */
function julyRelease(tree: Tree): Line {
  const lacks = (schema: string, group: string, name: string): boolean => {
    const members = dig(tree.open(`schemas/${schema}.schema.json`).object, group);
    return members !== undefined && dig(members, name) === undefined;
  };
  if (!lacks("sut-result", "properties", "artifact_mode")) return JULY;
  return lacks("admission-receipt", "$defs", "approvalConstraint") ? FIRST_JULY : EARLY_JULY;
}
