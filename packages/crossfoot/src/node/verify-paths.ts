import { resolve } from "node:path";
import { trustFiles } from "@crossfoot/admission-conformance/node";
import { option } from "@crossfoot/core";
import type { SentFile, Verification } from "@crossfoot/core/verify";
import { checkText, requireCheckOptions } from "../check.js";
import { verify, type VerifyOptions } from "../verify.js";
import { readSentFiles } from "./sent-files.js";

export interface VerifyPathsOptions extends Omit<VerifyOptions, "trusted"> {
  /** Files or folders of public keys and trust bundles that you have from their owners. */
  trust?: readonly string[];
}

/**
 * As `verify`, for files and folders on disk.
 *
 * @example const { verdict } = await verifyPaths(["received/"], { trust: ["acme.pub"] });
 */
export async function verifyPaths(paths: readonly string[], options: VerifyPathsOptions = {}): Promise<Verification> {
  requireCheckOptions("verifyPaths", options, { trust: option.listOf(option.text), charts: option.flag });
  const { trust = [], ...rest } = options;
  const trusted = new Map<string, SentFile>();
  for (const given of readSentFiles(trust)) {
    const [record] = await checkText(given.bytes, { file: given.path });
    // A trust bundle names the files of its keys.
    const files = record?.kind === "vate-trust-bundle" ? await trustFiles(given.path) : [given];
    for (const file of files) trusted.set(resolve(file.path), file);
  }
  const sent = readSentFiles(paths).filter(({ path }) => !trusted.has(resolve(path)));
  return verify(sent, { ...rest, trusted: [...trusted.values()] });
}
