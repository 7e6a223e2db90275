import { watchHeap } from "#heap";
import { evidenceUnusable } from "../../check/core-rules.js";
import { errorMessage, type ErrorReason, isInputError, optionError } from "../../check/errors.js";
import { addUp } from "../../check/figures.js";
import { type Finding, hasErrors, UNKNOWN_KIND } from "../../check/finding.js";
import type { Kind, Standard } from "../../check/kind.js";
import { findingOf } from "../../check/rule.js";
import { type ResultSummary, toVerdict, VERIFY_WORDS, type VerifyWord, worstVerdict } from "../../check/verdict.js";
import { formatList } from "../../check/wording.js";
import {
  BYTES_OF_A_FINDING,
  type CheckedFile,
  checkFiles,
  collectPaths,
  openFiles,
  type OpeningOptions,
} from "./files.js";
import { Findings } from "./findings.js";
import { checkPages, isReportPage } from "./pages.js";
import type { BundleResult, FileResult, Verification } from "./verification.js";
import type { Bundle, EvidenceFile, SentFile, Verifier, VerifyContext } from "./verifier.js";

export interface VerifyOptions extends OpeningOptions {
  kinds: readonly Kind[];
  verifiers: readonly Verifier[];
  /** Whose the kinds are, if they are of several standards. */
  standards?: readonly Pick<Standard, "id" | "kinds">[];
  /** What the reader has from elsewhere and trusts: public keys, trust bundles, root certificates, questions. */
  trusted?: readonly SentFile[];
  /** Give each summary its charts. */
  charts?: boolean;
}

interface StandardsBundle extends Bundle {
  standard?: string;
}

const NOT_THE_SENDERS: readonly ErrorReason[] = ["too-large", "file-access", "not-found"];
const ITS_EVIDENCE = "the evidence that it was made from";

/** Finds what belongs together among `sent`, runs every check that applies, and gives one verdict. */
export async function verifyWith(sent: readonly SentFile[], options: VerifyOptions): Promise<Verification> {
  const { kinds, verifiers, standards = [], trusted: given = [], now = Date.now(), rules, parameters } = options;
  requireDistinctPaths([...sent, ...given]);
  const files = await openFiles(sent, kinds, { now, parameters, onProgress: options.onProgress });
  const trusted = await openFiles(given, kinds);
  let found: StandardsBundle[] = [];
  for (const verifier of verifiers)
    found = found.concat(await runVerifier(verifier, files, { now: Number(now), trusted }));

  const checks = await checkFiles(files, found, kinds, { now, parameters });
  for (const bundle of found) bundle.lacking = [...bundle.lacking, ...listForeignRecords(bundle, checks, standards)];
  const gathered = new Findings(checks, rules);

  const claimed = collectPaths(found);
  const named = new Set(found.flatMap(({ pages = [] }) => pages.map(({ file }) => file)));
  const strays = files.filter((file) => !claimed.has(file.path) && !named.has(file) && isReportPage(file));
  // A page that is made from refuted evidence would differ, and the honest one would get the blame.
  const bundles = found.map((bundle) =>
    !bundle.pages || gathered.findErrors(bundle).length > 0 ? bundle : checkPages(bundle, strays),
  );

  const used = collectPaths(bundles);
  for (const file of files.filter(({ path }) => !used.has(path))) {
    const held = checks.get(file.path)?.kinds;
    if (held) bundles.push(bundleLoneRecords(file, held, kinds));
    else if (strays.includes(file)) bundles.push(bundleAlone(file, "HTML report", ITS_EVIDENCE));
  }
  // A reader who gives a key asks whether its owner signed, and silence would pass for a yes.
  for (const file of bundles.length > 0 ? trusted.filter(({ path }) => !used.has(path)) : []) {
    bundles.push(bundleAlone(file, "trusted, but not used", `anything that ${file.name} can verify`));
  }

  const results = bundles.map((bundle) =>
    judgeBundle(bundle, [...gathered.findErrors(bundle), ...gathered.reportLacking(bundle)], options),
  );
  const findings = gathered.list(bundles);
  const worst = worstVerdict(results.map(({ verdict }) => toVerdict(verdict)));
  return {
    verdict: results.length === 0 ? "failed" : VERIFY_WORDS[worst],
    bundles: results,
    files: accountFor([...files, ...trusted], results, findings),
    findings,
    records: addUp([...checks.values()], ({ records }) => records),
  };
}

function requireDistinctPaths(files: readonly SentFile[]): void {
  const paths = new Set<string>();
  const repeated = files.find(({ path }) => paths.size === paths.add(path).size);
  if (repeated) throw optionError(`two files have the path ${repeated.path}`);
}

/** A verifier that gives up has shown nothing, so that is a failure and never a silence. */
async function runVerifier(
  verifier: Verifier,
  files: EvidenceFile[],
  context: VerifyContext,
): Promise<StandardsBundle[]> {
  const { standard } = verifier;
  try {
    return (await verifier.verify(files, context)).map((bundle) => {
      const empty = bundle.checked.length + bundle.lacking.length === 0;
      return { ...bundle, standard, lacking: empty ? ["evidence to hold it against"] : bundle.lacking };
    });
  } catch (error) {
    // A limit or a failing disk says nothing of the files.
    if (isInputError(error) && error.findings.length === 0 && NOT_THE_SENDERS.includes(error.reason)) throw error;
    const message = `the files could not be verified: ${errorMessage(error)}`;
    const findings = [
      ...(isInputError(error) ? error.findings : []),
      findingOf(evidenceUnusable, UNKNOWN_KIND, { pointer: "", message }),
    ];
    const named = new Set(findings.map(({ file }) => file));
    const unusable = files
      .filter(({ path }) => named.has(path))
      .map(({ path }) => ({ path, role: "evidence that cannot be used" }));
    return [{ standard, title: "Evidence that cannot be used", files: unusable, findings, checked: [], lacking: [] }];
  }
}

/** A verifier vouches for its own standard's records, and not for others that share a file with them. */
function listForeignRecords(
  { standard, files }: StandardsBundle,
  checks: ReadonlyMap<string, CheckedFile>,
  standards: NonNullable<VerifyOptions["standards"]>,
): string[] {
  return files.flatMap(({ path }) => {
    const held = checks.get(path)?.kinds ?? [];
    if (held.length < 2) return [];
    const foreign = standards.flatMap(({ id, kinds }) => (id === standard ? [] : kinds));
    return foreign.filter(({ id }) => held.includes(id)).map(({ title }) => `the evidence for the ${title} in ${path}`);
  });
}

function bundleAlone({ path, name }: EvidenceFile, role: string, lacking: string): Bundle {
  return { title: name, files: [{ path, role }], findings: [], checked: [], lacking: [lacking] };
}

function bundleLoneRecords(file: EvidenceFile, held: readonly string[], known: readonly Kind[]): Bundle {
  const kinds = known.filter(({ id }) => held.includes(id));
  return {
    ...bundleAlone(file, formatList(kinds.map(({ title }) => title)) || "no known kind of record", ITS_EVIDENCE),
    checked: [...new Set(kinds.flatMap(({ checked }) => checked))],
    caveats: [...new Set(kinds.flatMap(({ notChecked }) => notChecked))].map((what) => `Not checked: ${what}.`),
  };
}

function judgeBundle(bundle: StandardsBundle, findings: readonly Finding[], options: VerifyOptions): BundleResult {
  const { standard, title, files, checked, lacking, caveats = [] } = bundle;
  watchHeap(BYTES_OF_A_FINDING, "last step");
  const verdict = hasErrors(findings) ? "failed" : lacking.length > 0 ? "consistent" : "verified";
  const result = isRefuted(bundle, findings) ? undefined : bundle.result;
  const summary = result && limitToEvidence(result.summary, verdict, lacking);
  const charts = options.charts ? result?.charts?.() : undefined;
  return { standard, title, verdict, files, checked, lacking, caveats, summary, charts };
}

function isRefuted({ result }: Bundle, findings: readonly Finding[]): boolean {
  const paths = new Set(result?.restsOn);
  return findings.some(({ severity, file }) => severity === "error" && (file === undefined || paths.has(file)));
}

/** Good news counts only in a bundle that is verified. */
function limitToEvidence(summary: ResultSummary, verdict: VerifyWord, lacking: readonly string[]): ResultSummary {
  if (verdict === "verified" || summary.verdict !== "holds") return summary;
  const next = verdict === "failed" ? "Ask the sender for files without these errors." : `Get ${formatList(lacking)}.`;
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
