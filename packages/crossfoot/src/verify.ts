import { verifier as aap } from "@crossfoot/aap-verification/verify";
import { verifier as vateVerifier } from "@crossfoot/admission-conformance/verify";
import { option } from "@crossfoot/core";
import { type SentFile, type Verification, type Verifier, verifyWith } from "@crossfoot/core/verify";
import { verifier as leakVerifier } from "@crossfoot/sovereignbench/verify";
import { verifier as fidelity } from "@crossfoot/fidelity/verify";
import { type Options, requireCheckOptions } from "./check.js";
import { findKind, kinds } from "./standards.js";

export type { BundleResult, FileResult, SentFile, Verification } from "@crossfoot/core/verify";
export { describeVerdict } from "@crossfoot/core/verify";

const verifiers: readonly Verifier[] = [aap, leakVerifier, fidelity, vateVerifier];

export interface VerifyOptions extends Omit<Options, "as"> {
  /** Public keys and trust bundles that you have from their owners. Keys among the files are then not used. */
  trusted?: readonly SentFile[];
  /** Give each bundle's summary its charts, as HTML. */
  charts?: boolean;
}

/**
 * Finds what belongs together among the files, runs every check that applies, and gives one verdict.
 * It reads no disk and no network, and never throws for bad data.
 *
 * @example
 * const { verdict } = await verify([{ path: "report.json", bytes }]); // "consistent": its raw records are missing
 */
export async function verify(files: readonly SentFile[], options: VerifyOptions = {}): Promise<Verification> {
  requireCheckOptions("verify", options, { trusted: option.listOf(option.object), charts: option.flag });
  for (const { as } of files) if (as !== undefined) findKind(as);
  return verifyWith(files, { ...options, kinds, verifiers });
}
