// Joins what the verifiers found with what `check` says of the same files. One file may be in thousands of bundles.
import { watchHeap } from "#heap";
import { evidenceLacking } from "../../check/core-rules.js";
import { type Finding, hasErrors, UNKNOWN_KIND } from "../../check/finding.js";
import { findingOf } from "../../check/rule.js";
import { applySettings, type RuleSettings } from "../../check/settings.js";
import { formatList } from "../../check/wording.js";
import { BYTES_OF_A_FINDING, type CheckedFile, collectPaths } from "./files.js";
import type { Bundle } from "./verifier.js";

export class Findings {
  /** By file, one error of each rule that `check` found broken. That is enough for a verdict. */
  private readonly sampleErrors = new Map<string, Finding[]>();

  constructor(
    private readonly checks: ReadonlyMap<string, CheckedFile>,
    private readonly settings: RuleSettings | undefined,
  ) {
    for (const [path, { findings }] of checks) {
      const errors = this.apply(findings).filter(isError);
      this.sampleErrors.set(path, [...new Map(errors.map((error) => [error.rule, error])).values()]);
    }
  }

  /** The errors that stand against a bundle. None means that it has not failed. */
  findErrors(bundle: Bundle): Finding[] {
    const ofRecords = bundle.files.flatMap(({ path }) => this.sampleErrors.get(path) ?? []);
    const own = this.apply(bundle.findings).filter(isError);
    return [...own, ...ofRecords.filter(({ rule }) => !bundle.replaces?.includes(rule))];
  }

  /** The warning for what a bundle lacks, unless it has failed. */
  reportLacking(bundle: Bundle): readonly Finding[] {
    if (bundle.lacking.length === 0 || this.findErrors(bundle).length > 0) return [];
    const message = `not verified, for lack of ${formatList(bundle.lacking)}`;
    const lack = findingOf(evidenceLacking, UNKNOWN_KIND, { pointer: "", message });
    return this.apply([{ file: bundle.files[0]?.path, ...lack }]);
  }

  /** Every finding once, bundle by bundle. */
  list(bundles: readonly Bundle[]): Finding[] {
    // `check` can only guess which of two figures is wrong. The evidence knows, and a fix might follow the wrong one.
    const refuting = bundles.filter(({ findings }) => hasErrors(findings));
    const refutedPlaces = new Set(refuting.flatMap(({ findings }) => findings.filter(isError).map(encodePlace)));
    const refutedFiles = collectPaths(refuting);
    const readGuesses = (path: string, replaces: readonly string[]): Finding[] => {
      const guesses = this.checks.get(path)?.findings.filter(({ rule }) => !replaces.includes(rule)) ?? [];
      if (!refutedFiles.has(path)) return guesses;
      return guesses.filter((one) => !refutedPlaces.has(encodePlace(one))).map((one) => ({ ...one, fix: undefined }));
    };
    const [listed, seen] = [new Set<string>(), new Set<string>()];
    return bundles.flatMap((bundle) => {
      const { files, findings, replaces = [] } = bundle;
      const fresh = files.filter(({ path }) => addIfNew(listed, `${replaces.join()} ${path}`));
      const found = this.apply([...findings, ...fresh.flatMap(({ path }) => readGuesses(path, replaces))]);
      return [...found, ...this.reportLacking(bundle)].filter((one) =>
        addIfNew(seen, `${encodePlace(one)} ${one.rule} ${one.message}`),
      );
    });
  }

  private apply(findings: readonly Finding[]): readonly Finding[] {
    return this.settings ? findings.flatMap((finding) => applySettings(finding, this.settings) ?? []) : findings;
  }
}

function addIfNew(set: Set<string>, key: string): boolean {
  watchHeap(BYTES_OF_A_FINDING, "last step");
  return set.size < set.add(key).size;
}

function isError({ severity }: Finding): boolean {
  return severity === "error";
}

function encodePlace({ file, line, pointer }: Finding): string {
  return JSON.stringify([file, line, pointer]);
}
