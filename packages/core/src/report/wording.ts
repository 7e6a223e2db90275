import type { Finding, Place } from "../check/finding.js";
import type { Basis, RuleInfo } from "../check/rule.js";

const BASES: Record<Basis, string> = {
  schema: "the schema",
  standard: "the standard",
  arithmetic: "arithmetic",
  judgement: "our judgement",
};

/** "the standard (SovereignBench R5)". */
export function describeBasis({ basis, citation }: RuleInfo): string {
  return citation === undefined ? BASES[basis] : `${BASES[basis]} (${citation})`;
}

/** "report.json:31:13", or as much of it as is known. */
export function describeLocation({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

const LONGEST_POINTER = 200;

/** Half of a surrogate pair, which neither a URI nor XML can hold. */
export const LONE_SURROGATE = /[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]/g;

/** A path as a repository spells it: with forward slashes and no leading `./`. */
export function repositoryPath(file: string, separator = "/"): string {
  return file.replaceAll(separator, "/").replace(/^(\.\/+)+/, "");
}

/** A relative path stays a relative reference, so that a viewer finds it in its own checkout. */
export function toUri(file: string, separator?: string): string {
  const path = repositoryPath(file, separator).replace(LONE_SURROGATE, "\ufffd");
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  if (separator === "\\" && /^[a-z]:\//i.test(path)) return `file:///${encoded.replace("%3A", ":")}`;
  if (separator === "\\" && path.startsWith("//")) return `file:${encoded}`;
  return path.startsWith("/") ? `file://${encoded}` : encoded;
}

export function clip(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** "report.json:31:13 /results/ci95", or as much of it as is known. */
export function describePlace(finding: Finding): string {
  return [describeLocation(finding), clip(finding.pointer, LONGEST_POINTER)].filter(Boolean).join(" ");
}
