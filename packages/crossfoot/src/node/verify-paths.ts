import { resolve } from "node:path";
import { trustFiles } from "@crossfoot/admission-conformance/node";
import { option, type OptionsOf } from "@crossfoot/core";
import type { SentFile, Verification } from "@crossfoot/core/verify";
import { checkText, requireCheckOptions } from "../check.js";
import { verify, type VerifyOptions } from "../verify.js";
import { readSentFiles } from "./sent-files.js";

const PATH_OPTIONS = {
  /** Files or folders of public keys, trust bundles and root certificates that you have from their owners. */
  trust: option.listOf(option.path),
  /** AAP: the file of your own questions, with their closing times and outcomes. */
  questions: option.path,
};

export interface VerifyPathsOptions
  extends Omit<VerifyOptions, "trusted" | "questions">, OptionsOf<typeof PATH_OPTIONS> {}

/**
 * As `verify`, for files, folders and zips on disk.
 *
 * @example const { verdict } = await verifyPaths(["received/"], { trust: ["acme.pub"] });
 */
export async function verifyPaths(paths: readonly string[], options: VerifyPathsOptions = {}): Promise<Verification> {
  requireCheckOptions("verifyPaths", options, { ...PATH_OPTIONS, charts: option.flag, onProgress: option.callable });
  const { trust = [], questions, ...rest } = options;
  const trusted = new Map<string, SentFile>();
  for (const given of readSentFiles(trust.concat(questions ?? []))) {
    const [record] = await checkText(given.bytes, { file: given.path });
    // A trust bundle names the files of its keys.
    const files = record?.kind === "vate-trust-bundle" ? await trustFiles(given.path) : [given];
    for (const file of files) trusted.set(resolve(file.path), file);
  }
  const sent = readSentFiles(paths).filter(({ path }) => trusted.size === 0 || !trusted.has(resolve(path)));
  return verify(sent, { ...rest, trusted: [...trusted.values()] });
}
