import { formatCount, type Finding, hasErrors } from "@crossfoot/core";
import { parsePiece, type SourceRecord } from "@crossfoot/core/read";
import { type Bundle, type EvidenceFile, TRUSTED_KEY, type VerifyContext } from "@crossfoot/core/verify";
import { sha256Hex } from "../../check/canonical/digest.js";
import { beyondEvidence, brokenLink, overBudget, repeatedExecution } from "../../check/rules/jobs.js";
import type { Link } from "../../wire/link.js";
import { readLoggedReceipt, readLogLink } from "../../wire/receipt-log.js";
import type { ReceiptSignatures } from "../../wire/receipt-signatures.js";
import { drawReceipts } from "../charts.js";
import { countDecisions, type ReceiptTotals, summarizeReceipts } from "../summary.js";
import { Calls } from "./calls.js";
import { Chains } from "./chains.js";
import { CitedFiles } from "./cited-files.js";
import {
  blameFile,
  placeInEntry,
  readReceipt,
  type ReceiptEntry,
  readSigned,
  SEGMENT_NAME,
  type SignedFile,
  sortFiles,
  type SortedFiles,
} from "./files.js";
import { readKeyring } from "./keyring.js";
import { DigestNumbers } from "./digest-numbers.js";

/** `pair`: the files are one execution and its admission, and the rest of the record is not asked for. */
export type Scope = "record" | "pair";

export interface VerifiedReceipts {
  bundle: Bundle;
  totals: ReceiptTotals;
  /** Of the last execution that was paired. */
  link: Link | undefined;
  signatures: "verified" | "failed" | "not checked";
}

/** What true receipts can show to have gone wrong. Any other error refutes the receipts themselves. */
const BREACHES = new Map([
  [overBudget.id, "a budget was exceeded"],
  [repeatedExecution.id, "a request was admitted or executed twice"],
  [beyondEvidence.id, "an admission went beyond its evidence or policy"],
  [brokenLink.id, "an execution did not keep to its admission"],
]);

/** Other threads verify this many signatures while the next receipts are read. */
const SIGNATURES_AT_ONCE = 128;

/** The one verifier of receipts. All those among `files` are one bundle, since a budget can span folders. */
export async function verifyReceipts(
  files: readonly EvidenceFile[],
  { trusted, now }: VerifyContext,
  scope: Scope = "record",
): Promise<VerifiedReceipts | undefined> {
  const sorted = sortFiles(files);
  if (sorted.receipts.length + sorted.findings.length === 0) return undefined;
  const [readersKeys, sendersKeys] = [await readKeyring(trusted, now), await readKeyring(files, now)];
  // A reader who gives a bare key means to use no other, so the sender's bundle must not stand in for theirs.
  const keyring = readersKeys ?? (trusted.some(({ first }) => first?.kty !== undefined) ? undefined : sendersKeys);
  const citedFiles = await CitedFiles.read(files, sorted.evidence);
  const [pairing, chains] = [new Calls(citedFiles), new Chains()];
  const read = await readAll(sorted, pairing, scope === "pair" ? undefined : chains, keyring?.signatures);
  const { findings: overspent, lacking: unnumbered, unreported, ...totals } = pairing.conclude(scope === "pair");
  if (scope === "pair") totals.budgets = [];
  const logFolders = sorted.receipts.filter(({ file }) => file.name.endsWith(".jsonl")).map(({ file }) => file.folder);
  const [cited, logs] = [citedFiles.conclude(new Set(logFolders)), chains.conclude()];
  const forgeries = [...(keyring?.findings ?? []), ...read.forgeries];
  // A changed receipt breaks its chain too, and that says nothing more.
  const breaks = forgeries.length > 0 || hasErrors(read.findings) ? [] : logs.findings;
  const ofReading = [...sorted.findings, ...read.findings];
  const findings = [ofReading, forgeries, breaks, pairing.findings, cited.findings, overspent].flat();

  const lackingKeys = keyring
    ? [...[...keyring.missing].map((name) => `the public key ${name}`), ...(readersKeys ? [] : [TRUSTED_KEY])]
    : ["the verifier's trust bundle and its public keys, got from their owner"];
  const gaps = scope === "pair" ? [] : logs.lacking.length > 0 ? logs.lacking : unnumbered;
  const outcomes = unreported > 0 ? [`the post-execution receipts of ${formatCount(unreported, "admission")}`] : [];
  const lacking = [...lackingKeys, ...outcomes, ...pairing.lacking, ...gaps];
  const checked = [
    keyring?.missing.size === 0 && "every signature",
    logs.ends.length > 0 && "that each receipt of a log follows the one before",
    pairing.counts.executions > 0 && "each execution against its admission",
    "that no request was admitted or executed twice",
    totals.budgets.length > 0 && `the totals of ${formatCount(totals.budgets.length, "budget")}`,
    cited.roles.length > 0 && "the digests of the cited files that were sent",
    pairing.counts.withSources > 0 && "each admission against its evidence and policy, where those were sent",
  ];
  const errors = findings.filter(({ severity }) => severity === "error");
  const breaches = [...new Set(errors.flatMap(({ rule }) => BREACHES.get(rule) ?? []))];
  const assessment = { isAuthentic: lackingKeys.length === 0, hasGaps: gaps.length > 0, lacking, breaches };
  const result = {
    summary: summarizeReceipts(totals, assessment),
    charts: () => drawReceipts(totals, assessment.hasGaps),
    // A breach is an error on a receipt too, and must not hide the figures that show it.
    restsOn: cited.roles.map(({ path }) => path),
  };
  const setAside = keyring === sendersKeys ? [] : (sendersKeys?.roles ?? []);
  const bundle: Bundle = {
    title: `VATE receipts of ${formatCount(countDecisions(totals.counts), "decision")}`,
    files: [
      ...sorted.roles,
      ...cited.roles,
      ...cited.spare,
      ...(keyring?.roles ?? []),
      ...setAside.map(({ path, role }) => ({ path, role: `sender's ${role}, not used` })),
    ],
    checkedFiles: read.checkedFiles,
    findings,
    checked: checked.filter((phrase) => phrase !== false),
    lacking,
    caveats: listCaveats(pairing.counts, logs.ends),
    ...(errors.every(({ rule }) => BREACHES.has(rule)) && { result }),
  };
  const isVerified = assessment.isAuthentic && !hasErrors(ofReading);
  const signatures = forgeries.length > 0 ? "failed" : isVerified ? "verified" : "not checked";
  return { bundle, totals, link: pairing.lastLink, signatures };
}

interface Reading {
  /** What `check` says of the receipts, and the signatures that fail. */
  findings: Finding[];
  forgeries: Finding[];
  checkedFiles: { path: string; records: number }[];
}

/** Reads each receipt once: checks it, verifies its signature and hands it to `calls` and `chains`. */
async function readAll(
  { receipts, evidence }: SortedFiles,
  calls: Calls,
  chains: Chains | undefined,
  signatures: ReceiptSignatures | undefined,
): Promise<Reading> {
  const reading: Reading = { findings: [], forgeries: [], checkedFiles: [] };
  const verifying: Promise<Finding[]>[] = [];
  const collect = async (count: number): Promise<unknown> =>
    reading.forgeries.push(...(await Promise.all(verifying.splice(0, count))).flat());
  const seen = new DigestNumbers();

  function take(entry: ReceiptEntry, isSegment: boolean): void {
    const { value, texts, position } = entry;
    const [digest, link] = [sha256Hex(texts.signed), readLogLink(value)];
    if (link && isSegment) chains?.requireOrder(link, entry.file, position);
    // A copy is known by what was signed, since anyone can turn an ECDSA signature into a second valid one.
    if (seen.size !== seen.add(digest)) return;
    if (link) chains?.add(link, digest, position);
    if (value.receipt_type === "post_execution") calls.addExecution(entry as ReceiptEntry<typeof value>);
    else calls.addAdmission(entry as ReceiptEntry<typeof value>, sha256Hex(texts.whole));
  }

  for (const signedFile of receipts) {
    const { file } = signedFile;
    const [checked, isSegment] = [{ path: file.path, records: 0 }, SEGMENT_NAME.test(file.name)];
    reading.checkedFiles.push(checked);
    let isEmpty = true;
    for await (const records of readBatches(file)) {
      for (const record of records) {
        isEmpty = false;
        const entry = readReceipt(file, record, reading.findings);
        if (!entry) continue;
        checked.records++;
        take(entry, isSegment);
        if (signatures) verifying.push(verifySignature(signatures, entry, signedFile));
        if (verifying.length >= SIGNATURES_AT_ONCE) await collect(SIGNATURES_AT_ONCE / 2);
      }
    }
    if (isEmpty) reading.findings.push(blameFile(file, "this file is named as a receipt, but is empty"));
  }
  await collect(Infinity);
  for (const signed of evidence) {
    const faults = (await signatures?.evidence(readSigned(signed))) ?? [];
    reading.forgeries.push(...faults.map((fault) => ({ ...fault, file: signed.file.path })));
  }
  return reading;
}

/** A log comes in batches, which saves an `await` for each record. */
async function* readBatches({ only, pieces }: EvidenceFile): AsyncGenerator<Iterable<SourceRecord>> {
  if (only) yield [only.record];
  else for (const piece of pieces()) yield parsePiece(piece);
}

async function verifySignature(
  signatures: ReceiptSignatures,
  entry: ReceiptEntry,
  file: SignedFile,
): Promise<Finding[]> {
  const [{ value }, content] = [entry, entry.texts.signed];
  const faults = await (value.receipt_type === "admission"
    ? signatures.admission(value, content)
    : signatures.execution(
        file.signature ? readSigned(file) : (readLoggedReceipt(value, content) ?? { content }),
        value,
      ));
  return faults.map((fault) => placeInEntry(entry, fault));
}

/** What even receipts that verify do not show. */
function listCaveats(
  { withoutEvidence, withoutPolicy, slow, unlogged }: Calls["counts"],
  ends: readonly number[],
): string[] {
  const describeUnsent = (what: string, count: number): string | false =>
    count > 0 &&
    `The ${what} of ${formatCount(count, "admission")} was not checked: it is not among the files, or is not in Crossfoot's format.`;
  const [end, other] = ends;
  const cut = "Receipts cannot show that none was cut from the end";
  return [
    end !== undefined &&
      (other === undefined ? `${cut} of the log: its last here is entry ${end}.` : `${cut} of a log.`),
    (end === undefined || unlogged > 0) &&
      "Receipts outside a log cannot show that none was left out, except where a budget's uses are numbered.",
    describeUnsent("evidence", withoutEvidence),
    describeUnsent("policy", withoutPolicy),
    slow > 0 &&
      `${formatCount(slow, "call")} started in time but finished after the admission expired, which VATE's own linkage check would refuse.`,
  ].filter((caveat) => caveat !== false);
}
