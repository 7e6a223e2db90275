import { verifier as aap } from "@crossfoot/aap-verification/verify";
import { verifier as vateVerifier } from "@crossfoot/admission-conformance/verify";
import { option, type OptionsOf } from "@crossfoot/core";
import { type SentFile, type Verification, type Verifier, verifyWith } from "@crossfoot/core/verify";
import { verifier as leakVerifier } from "@crossfoot/sovereignbench/verify";
import { verifier as fidelity } from "@crossfoot/fidelity/verify";
import { type Options, requireCheckOptions } from "./check.js";
import { findKind, kinds, standards } from "./standards.js";
import { toolRulesVerifier } from "./tool-rules.js";
import { unpackZips } from "./zip.js";

export type { BundleResult, FileResult, SentFile, Verification } from "@crossfoot/core/verify";
export { describeVerdict } from "@crossfoot/core/verify";
export { unpackZips } from "./zip.js";

const verifiers: readonly Verifier[] = [aap, leakVerifier, fidelity, vateVerifier, toolRulesVerifier];

const sentFile = option.typed<SentFile>(option.object);
const OPTIONS = {
  /** Give each bundle's summary its charts, as HTML. */
  charts: option.flag,
  /** Called again and again while a file is read. */
  onProgress: option.typed<(path: string) => void>(option.callable),
  /** Public keys, trust bundles and root certificates that you have from their owners. */
  trusted: option.listOf(sentFile),
  /** AAP: your own table of questions, with their closing times and outcomes. */
  questions: sentFile,
};

export interface VerifyOptions extends Omit<Options, "as">, OptionsOf<typeof OPTIONS> {}

/**
 * Finds what belongs together among the files, runs every check that applies, and gives one verdict.
 * It reads no disk and no network. Bad data is a finding; only a zip that cannot be unpacked throws.
 *
 * @example
 * const { verdict } = await verify([{ path: "report.json", bytes }]); // "consistent": its raw records are missing
 */
export async function verify(files: readonly SentFile[], options: VerifyOptions = {}): Promise<Verification> {
  requireCheckOptions("verify", options, OPTIONS);
  for (const { as } of files) if (as !== undefined) findKind(as);
  const { trusted = [], questions, ...rest } = options;
  return verifyWith(await unpackZips(files), {
    ...rest,
    trusted: trusted.concat(questions ?? []),
    kinds,
    verifiers,
    standards,
  });
}
