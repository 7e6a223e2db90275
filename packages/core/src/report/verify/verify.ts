import type { CheckOptions } from "../../check/check-options.js";
import { evidenceLacking, evidenceUnusable } from "../../check/core-rules.js";
import { errorMessage, InputError, isInputError } from "../../check/errors.js";
import { type Finding, hasErrors, UNKNOWN_KIND } from "../../check/finding.js";
import type { Kind } from "../../check/kind.js";
import { decodeLoosely } from "../../read/encoding.js";
import { holdsKnownRecords } from "../../read/known-records.js";
import { piecesOf } from "../../read/records.js";
import { findingOf } from "../../check/rule.js";
import { applySettings } from "../../check/settings.js";
import { type ResultSummary, toVerdict, VERIFY_WORDS, type VerifyWord, worstVerdict } from "../../check/verdict.js";
import { listOf } from "../../check/wording.js";
import { type CheckedFile, checkFile } from "./check-file.js";
import { openFiles } from "./evidence-file.js";
import { withPagesChecked } from "./pages.js";
import type { BundleResult, FileResult, Verification } from "./verification.js";
import type { Bundle, EvidenceFile, SentFile, Verifier, VerifyContext } from "./verifier.js";

export interface VerifyOptions extends CheckOptions {
  kinds: readonly Kind[];
  verifiers: readonly Verifier[];
  /** Public keys and trust bundles that the reader has from elsewhere, and trusts. */
  trusted?: readonly SentFile[];
  /** Give each summary its charts. */
  charts?: boolean;
}

type StandardsBundle = Bundle & { standard?: string };

const DATA_FILE = /\.(json|jsonl|ndjson|ya?ml)$/i;

/** Finds what belongs together among `sent`, runs every check that applies, and gives one verdict. */
export async function verifyWith(sent: readonly SentFile[], options: VerifyOptions): Promise<Verification> {
  const { kinds, verifiers, trusted: keys = [], now = Date.now(), rules, parameters } = options;
  requireDistinctPaths([...sent, ...keys]);
  const [files, trusted] = [await openFiles(sent, kinds), await openFiles(keys, kinds)];
  const bundles: StandardsBundle[] = [];
  for (const verifier of verifiers) bundles.push(...(await bundlesOf(verifier, files, { now: Number(now), trusted })));

  const claimed = new Set(bundles.flatMap((bundle) => bundle.files.map(({ path }) => path)));
  const checks = new Map<string, CheckedFile>();
  const anyOurs = bundles.length > 0 || files.some(({ kind }) => kind !== undefined);
  for (const file of files) {
    const alone = !claimed.has(file.path);
    const damaged = anyOurs && (alone || file.name.endsWith(".jwk")) && isCutShort(file);
    if (file.kind === undefined && !damaged && !(alone && (await posesAsRecord(file, kinds, anyOurs)))) continue;
    const checked = await checkFile(file, kinds, { now, parameters });
    checks.set(file.path, checked);
    if (alone) bundles.push(loneRecords(file, checked));
  }
  if (bundles.length > 0) bundles.push(...trusted.filter(({ path }) => !claimed.has(path)).map(unusedKey));

  const findings = new Map<string, Finding>();
  const results = bundles.map((bundle): BundleResult => {
    const { standard, title, checked, caveats = [] } = bundle;
    const lacking = checked.length + bundle.lacking.length > 0 ? bundle.lacking : ["evidence to hold it against"];
    const own = findingsOf({ ...bundle, lacking }, checks).flatMap((finding) => applySettings(finding, rules) ?? []);
    for (const finding of own) findings.set(keyOf(finding), findings.get(keyOf(finding)) ?? finding);
    const verdict = hasErrors(own) ? "failed" : lacking.length > 0 ? "consistent" : "verified";
    const result = isRefuted(bundle, own) ? undefined : bundle.result;
    const summary = result && limitToEvidence(result.summary, verdict, lacking);
    const charts = options.charts ? result?.charts?.() : undefined;
    return { standard, title, verdict, files: bundle.files, checked, lacking, caveats, summary, charts };
  });
  return {
    verdict:
      results.length === 0 ? "failed" : VERIFY_WORDS[worstVerdict(results.map(({ verdict }) => toVerdict(verdict)))],
    bundles: results,
    files: accountFor([...files, ...trusted], results, [...findings.values()]),
    findings: [...findings.values()],
    records: [...checks.values()].reduce((sum, { records }) => sum + records, 0),
  };
}

function requireDistinctPaths(files: readonly SentFile[]): void {
  const paths = new Set<string>();
  const repeated = files.find(({ path }) => paths.size === paths.add(path).size);
  if (repeated) throw new InputError(`two files have the path ${repeated.path}`, { reason: "invalid-option" });
}

/** A verifier that gives up has shown nothing, so that is a failure and never a silence. */
async function bundlesOf(
  verifier: Verifier,
  files: EvidenceFile[],
  context: VerifyContext,
): Promise<StandardsBundle[]> {
  const { standard } = verifier;
  try {
    return (await verifier.verify(files, context)).map((bundle) => withPagesChecked({ ...bundle, standard }));
  } catch (error) {
    const message = `the files could not be verified: ${errorMessage(error)}`;
    const findings = [
      ...(isInputError(error) ? error.findings : []),
      findingOf(evidenceUnusable, UNKNOWN_KIND, { pointer: "", message }),
    ];
    const named = files.filter(({ path }) => findings.some(({ file }) => file === path));
    const unusable = named.map(({ path }) => ({ path, role: "evidence that cannot be used" }));
    return [{ standard, title: "Evidence that cannot be used", files: unusable, findings, checked: [], lacking: [] }];
  }
}

/** Whether a file that no verifier took must pass `check`. Beside real evidence, other data is a stranger. */
async function posesAsRecord(file: EvidenceFile, kinds: readonly Kind[], anyOurs: boolean): Promise<boolean> {
  const isData = DATA_FILE.test(file.name);
  if (file.named && (isData || !anyOurs)) return true;
  return (isData || file.first !== undefined) && (await holdsKnownRecords(piecesOf(file.bytes, file.path), kinds));
}

/** Too little is left to tell what it was, so it cannot be passed over as a stranger. */
function isCutShort({ name, first, bytes }: EvidenceFile): boolean {
  return first === undefined && /\.(json|jwk)$/i.test(name) && isUnfinishedObject(decodeLoosely(bytes).trim());
}

function isUnfinishedObject(text: string): boolean {
  return text === "" || (text.startsWith("{") && !text.endsWith("}"));
}

function loneRecords({ path, name }: EvidenceFile, { kinds }: CheckedFile): Bundle {
  const role = listOf(kinds.map(({ title }) => title)) || "no known kind of record";
  return {
    title: name,
    files: [{ path, role }],
    findings: [],
    checked: [...new Set(kinds.flatMap(({ checked }) => checked))],
    lacking: ["the evidence that it was made from"],
    caveats: [...new Set(kinds.flatMap(({ notChecked }) => notChecked))].map((what) => `Not checked: ${what}.`),
  };
}

/** A reader who gives a key asks whether its owner signed, and silence would pass for a yes. */
function unusedKey({ path, name }: EvidenceFile): Bundle {
  const lacking = ["anything that this key can verify"];
  return { title: name, files: [{ path, role: "trusted key" }], findings: [], checked: [], lacking };
}

function findingsOf(bundle: Bundle, checks: ReadonlyMap<string, CheckedFile>): Finding[] {
  const ofRecords = bundle.files.flatMap(({ path }) => checks.get(path)?.findings ?? []);
  // `check` can only guess which of two figures is wrong. The evidence knows, and a fix might follow the wrong one.
  const refuted = new Set(bundle.findings.filter(({ severity }) => severity === "error").map(placeOf));
  const guesses = ofRecords
    .filter((finding) => !bundle.replaces?.includes(finding.rule) && !refuted.has(placeOf(finding)))
    .map((finding) => (refuted.size > 0 ? { ...finding, fix: undefined } : finding));
  const found = [...bundle.findings, ...guesses];
  if (bundle.lacking.length === 0 || hasErrors(found)) return found;
  const message = `not verified, for lack of ${listOf(bundle.lacking)}`;
  return [
    ...found,
    { file: bundle.files[0]?.path, ...findingOf(evidenceLacking, UNKNOWN_KIND, { pointer: "", message }) },
  ];
}

function placeOf({ file, line, pointer }: Finding): string {
  return JSON.stringify([file, line, pointer]);
}

function keyOf(finding: Finding): string {
  return `${placeOf(finding)} ${finding.rule} ${finding.message}`;
}

function isRefuted({ result }: Bundle, findings: readonly Finding[]): boolean {
  const paths = new Set(result?.restsOn);
  return findings.some(({ severity, file }) => severity === "error" && (file === undefined || paths.has(file)));
}

/** Good news counts only in a bundle that is verified. */
function limitToEvidence(summary: ResultSummary, verdict: VerifyWord, lacking: readonly string[]): ResultSummary {
  if (verdict === "verified" || summary.verdict !== "holds") return summary;
  const next = verdict === "failed" ? "Ask the sender for files without these errors." : `Get ${listOf(lacking)}.`;
  return { ...summary, verdict: "unproven", reason: "It would be, but these files are not verified.", next };
}

function accountFor(
  files: readonly EvidenceFile[],
  bundles: readonly BundleResult[],
  findings: readonly Finding[],
): FileResult[] {
  const faulty = new Set(findings.filter(({ severity }) => severity === "error").map(({ file }) => file));
  const results = new Map<string, FileResult>();
  for (const { path } of files) results.set(path, { path, role: "not part of any evidence", status: "unused" });
  for (const { files: members, verdict } of bundles) {
    for (const { path, role } of members) {
      const proven = verdict === "verified" && results.get(path)?.status !== "consistent";
      results.set(path, { path, role, status: faulty.has(path) ? "failed" : proven ? "verified" : "consistent" });
    }
  }
  return [...results.values()];
}
