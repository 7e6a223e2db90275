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
  const position = (line === undefined ? "" : `:${line}`) + (column === undefined ? "" : `:${column}`);
  return file === undefined ? position.slice(1) : file + position;
}

export const LONGEST_POINTER = 200;

/** A path as a repository spells it: with forward slashes and no leading `./`. */
export function repositoryPath(file: string, separator = "/"): string {
  return file.replaceAll(separator, "/").replace(/^(\.\/+)+/, "");
}

/** A relative path stays a relative reference, so that a viewer finds it in its own checkout. */
export function toUri(file: string, separator?: string): string {
  // A URI cannot hold half of a surrogate pair.
  const path = repositoryPath(file, separator).replace(/[\ud800-\udfff]/gu, "\ufffd");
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
  return joinPair(describeLocation(finding), " ", clip(finding.pointer, LONGEST_POINTER));
}

/** Without the separator if either is empty. */
export function joinPair(first: string, separator: string, second: string): string {
  return first && second ? first + separator + second : first + second;
}

const MOST_REMEMBERED = 1000;
const LONGEST_REMEMBERED = 200;

/** For work on the names that findings repeat: their files, rules and pointers. */
export function rememberFew(convert: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name) => {
    let converted = known.get(name);
    if (converted !== undefined) return converted;
    converted = convert(name);
    if (known.size < MOST_REMEMBERED && name.length <= LONGEST_REMEMBERED) known.set(name, converted);
    return converted;
  };
}
