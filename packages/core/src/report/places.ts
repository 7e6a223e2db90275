import type { Finding } from "../check/finding.js";
import { locationOf } from "./wording.js";

const LONGEST_POINTER = 200;

/** Half of a surrogate pair, which neither a URI nor XML can hold. */
export const LONE_SURROGATE = /[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]/g;

/** A path as a repository spells it: with forward slashes and no leading `./`. */
export function repositoryPath(file: string, separator = "/"): string {
  return file.replaceAll(separator, "/").replace(/^(\.\/+)+/, "");
}

/** A relative path stays a relative reference, so that a viewer finds it in its own checkout. */
export function uriOf(file: string, separator?: string): string {
  const path = repositoryPath(file, separator).replace(LONE_SURROGATE, "\ufffd");
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  if (separator === "\\" && /^[a-z]:\//i.test(path)) return `file:///${encoded.replace("%3A", ":")}`;
  if (separator === "\\" && path.startsWith("//")) return `file:${encoded}`;
  return path.startsWith("/") ? `file://${encoded}` : encoded;
}

export function clipped(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** "report.json:31:13 /results/ci95", or as much of it as is known. */
export function whereOf(finding: Finding): string {
  return [locationOf(finding), clipped(finding.pointer, LONGEST_POINTER)].filter(Boolean).join(" ");
}
