import { isArray, isObject, type JsonObject, listOf, show } from "@crossfoot/core";
import { isUri } from "@crossfoot/core/formats";
import { dig, isText } from "../../check/values.js";
import { looseResult } from "../../check/rules/conformance.js";
import type { CorpusCase } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import type { SourceFile } from "../source-file.js";

const IDENTITY = ["name", "type", "version", "language"];

export function implementationWarnings(results: SourceFile): Fault[] {
  const { implementation } = results.object ?? {};
  if (!results.object || (implementation !== undefined && !isObject(implementation))) return [];
  if (!implementation)
    return faultsIn(results, looseResult, { pointer: "", message: "the results name no implementation" });
  const missing = IDENTITY.filter((field) => !isText(implementation[field]));
  if (missing.length === 0) return [];
  return faultsIn(results, looseResult, {
    pointer: "/implementation",
    message: `implementation has no ${listOf(missing, "or")}`,
  });
}

/** A reference's `uri` should be a URI, or else a path to a file of the right name. */
export function uriWarnings(results: SourceFile, reference: unknown, at: string, path: string | undefined): Fault[] {
  const uri = dig(reference, "uri");
  if (!isText(uri) || path === undefined || fileName(uri) === fileName(path) || isUri(uri)) return [];
  const message = `${show(uri)} is neither a URI nor a path to ${path}`;
  return faultsIn(results, looseResult, { pointer: `${at}/uri`, message, actual: uri });
}

export function extraCheckWarnings(
  results: SourceFile,
  { checks }: JsonObject,
  at: string,
  corpusCase: CorpusCase,
): Fault[] {
  const expected = new Set<unknown>(corpusCase.namedChecks.map(({ name }) => name));
  const remarks = (isArray(checks) ? checks : []).map((check, index) => {
    const name = dig(check, "name");
    if (!isText(name) || expected.has(name) || dig(check, "pass") === true) return undefined;
    return {
      pointer: `${at}/checks/${index}/pass`,
      message: `the check ${show(name)} did not pass, and the case does not ask about it`,
    };
  });
  return faultsIn(results, looseResult, remarks);
}

function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
