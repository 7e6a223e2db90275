import { countOf, type Finding, hasErrors, InputError } from "@crossfoot/core";
import { type Bundle, type EvidenceFile, TRUSTED_KEY, type VerifyContext } from "@crossfoot/core/verify";
import { sha256Hex } from "../../check/canonical/digest.js";
import { policyKind } from "../../check/enforceable.js";
import { beyondEvidence, brokenLink, brokenLog, overBudget, repeatedExecution } from "../../check/rules/receipts.js";
import { addIfNew } from "../../check/values.js";
import type { Link } from "../../wire/link.js";
import {
  findLogBreaks,
  type LogEntry,
  readLoggedReceipt,
  readLogLink,
  writeSignedText,
} from "../../wire/receipt-log.js";
import type { ReceiptSignatures } from "../../wire/receipt-signatures.js";
import { drawReceipts } from "../charts.js";
import { type ReceiptTotals, summarizeReceipts } from "../summary.js";
import { type Call, Calls } from "./calls.js";
import { CitedFiles } from "./cited-files.js";
import {
  blamePosition,
  locate,
  placeFinding,
  type Position,
  readReceipts,
  SEGMENT_NAME,
  sortFiles,
  type SortedFiles,
} from "./files.js";
import { readKeyring } from "./keyring.js";
import { addUpBudgets } from "./spending.js";
import { tallyCalls } from "./tally.js";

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
/** What is kept of each receipt must fit a heap of 512 MB. */
const MOST_RECEIPTS = 200_000;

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
  const pairing = new Calls(citedFiles);
  const read = await readAll(sorted, pairing, keyring?.signatures);
  const [calls, cited] = [pairing.finish(scope === "pair"), citedFiles.conclude()];
  const [spending, logs] = [addUpBudgets(calls), checkLogs(scope === "pair" ? [] : read.logEntries)];
  const forgeries = [...(keyring?.findings ?? []), ...read.forgeries];
  // A changed receipt breaks its chain too, and that says nothing more.
  const breaks = forgeries.length > 0 || hasErrors(read.findings) ? [] : logs.findings;
  const findings = [
    sorted.findings,
    read.findings,
    forgeries,
    breaks,
    pairing.findings,
    cited.findings,
    spending.findings,
  ].flat();
  const totals = { ...tallyCalls(calls), budgets: scope === "pair" ? [] : spending.budgets };

  const lackingKeys = keyring
    ? [...[...keyring.missing].map((name) => `the public key ${name}`), ...(readersKeys ? [] : [TRUSTED_KEY])]
    : ["the verifier's trust bundle and its public keys, got from their owner"];
  const gaps = scope === "pair" ? [] : logs.lacking.length > 0 ? logs.lacking : spending.lacking;
  const unreported = calls.filter(({ state, ending }) => state === "open" && !ending).length;
  const outcomes = unreported > 0 ? [`the post-execution receipts of ${countOf(unreported, "admission")}`] : [];
  const lacking = [...lackingKeys, ...outcomes, ...pairing.lacking, ...gaps];
  const checked = [
    keyring?.missing.size === 0 && "every signature",
    logs.ends.length > 0 && "that each receipt of a log follows the one before",
    pairing.counts.executions > 0 && "each execution against its admission",
    "that no request was admitted or executed twice",
    totals.budgets.length > 0 && `the totals of ${countOf(totals.budgets.length, "budget")}`,
    cited.roles.length > 0 && "the digests of the cited files that were sent",
    pairing.counts.withSources > 0 && "each admission against its evidence and policy, where those were sent",
  ];
  const errors = findings.filter(({ severity }) => severity === "error");
  const assessment = {
    ...{ isAuthentic: lackingKeys.length === 0, hasGaps: gaps.length > 0, lacking },
    breaches: [...new Set(errors.flatMap(({ rule }) => BREACHES.get(rule) ?? []))],
  };
  const result = {
    summary: summarizeReceipts(totals, assessment),
    charts: () => drawReceipts(totals, assessment.hasGaps),
    // A breach is an error on a receipt too, and must not hide the figures that show it.
    restsOn: cited.roles.map(({ path }) => path),
  };
  const setAside = keyring === sendersKeys ? [] : (sendersKeys?.roles ?? []);
  const bundle: Bundle = {
    title: `VATE receipts of ${countOf(calls.length, "decision")}`,
    files: [
      ...sorted.roles,
      ...cited.roles,
      ...listSparePolicies(files, sorted, cited.roles),
      ...(keyring?.roles ?? []),
      ...setAside.map(({ path, role }) => ({ path, role: `sender's ${role}, not used` })),
    ],
    checkedFiles: read.checkedFiles,
    findings,
    checked: checked.filter((phrase) => phrase !== false),
    lacking,
    caveats: listCaveats(pairing.counts, logs.ends, calls),
    ...(errors.every(({ rule }) => BREACHES.has(rule)) && { result }),
  };
  const isVerified = assessment.isAuthentic && !hasErrors([...sorted.findings, ...read.findings]);
  const signatures = forgeries.length > 0 ? "failed" : isVerified ? "verified" : "not checked";
  return { bundle, totals, link: pairing.lastLink, signatures };
}

/** A proxy leaves a policy beside its log for each edit of its limits, whether or not a call was made under it. */
function listSparePolicies(
  files: readonly EvidenceFile[],
  { receipts }: SortedFiles,
  cited: Bundle["files"],
): Bundle["files"] {
  const folders = new Set(receipts.filter(({ file }) => file.name.endsWith(".jsonl")).map(({ file }) => file.folder));
  return files
    .filter(
      ({ kind, folder, path }) =>
        kind === policyKind.id && folders.has(folder) && !cited.some((one) => one.path === path),
    )
    .map(({ path }) => ({ path, role: "policy that no receipt cites, not used" }));
}

interface Reading {
  /** What `check` says of the receipts, and the signatures that fail. */
  findings: Finding[];
  forgeries: Finding[];
  logEntries: LogEntry<Position>[];
  checkedFiles: { path: string; records: number }[];
}

/** Reads each receipt once: checks it, verifies its signature and hands it to `calls`. */
async function readAll(
  { receipts, evidence }: SortedFiles,
  calls: Calls,
  signatures: ReceiptSignatures | undefined,
): Promise<Reading> {
  const reading: Reading = { findings: [], forgeries: [], logEntries: [], checkedFiles: [] };
  const verifying: Promise<Finding[]>[] = [];
  const collect = async (): Promise<unknown> =>
    reading.forgeries.push(...(await Promise.all(verifying.splice(0))).flat());
  const digests = new Set<string>();
  let count = 0;
  for (const { file, proof } of receipts) {
    const checked = { path: file.path, records: 0 };
    reading.checkedFiles.push(checked);
    const segment = SEGMENT_NAME.test(file.name) ? file.path : undefined;
    for await (const entry of readReceipts(file, reading.findings)) {
      if (++count > MOST_RECEIPTS)
        throw new InputError("there are more than 200,000 receipts; audit part of the log at a time", {
          reason: "too-large",
        });
      checked.records++;
      const { value } = entry;
      const text = writeSignedText(value);
      const [digest, link] = [sha256Hex(text), readLogLink(value)];
      if (link) reading.logEntries.push({ link, digest, at: locate(entry), segment });
      // A copy is known by what was signed, since anyone can turn an ECDSA signature into a second valid one.
      if (addIfNew(digests, digest)) {
        if (value.receipt_type === "admission") calls.addAdmission({ ...entry, value });
        else calls.addExecution({ ...entry, value });
      }
      const signed = (proof === undefined && readLoggedReceipt(value, text)) || { content: file.bytes, proof };
      const faults =
        value.receipt_type === "admission" ? signatures?.admission(value, text) : signatures?.execution(signed, value);
      if (faults) verifying.push(faults.then((found) => found.map((one) => placeFinding(entry, one))));
      if (verifying.length >= SIGNATURES_AT_ONCE) await collect();
    }
  }
  await collect();
  for (const { file, proof } of evidence) {
    const faults = (await signatures?.evidence({ content: file.bytes, proof })) ?? [];
    reading.forgeries.push(...faults.map((fault) => ({ ...fault, file: file.path })));
  }
  return reading;
}

/** `ends` has the number of each log's last entry. */
function checkLogs(entries: LogEntry<Position>[]): { findings: Finding[]; lacking: string[]; ends: number[] } {
  const [breaks, ends] = [findLogBreaks(entries), new Map<string, number>()];
  for (const { link } of entries) ends.set(link.id, Math.max(link.entry, ends.get(link.id) ?? 0));
  return {
    findings: breaks
      .filter(({ kind }) => kind !== "start")
      .map(({ at, message }) => blamePosition(at, brokenLog, { pointer: "/log", message })),
    lacking: breaks
      .filter(({ kind }) => kind === "start")
      .map(({ at }) => `the start of the log that ${at.file} is part of`),
    ends: [...ends.values()],
  };
}

/** What even receipts that verify do not show. */
function listCaveats(
  { withoutEvidence, withoutPolicy, slow }: Calls["counts"],
  ends: readonly number[],
  calls: readonly Call[],
): string[] {
  const describeUnsent = (what: string, count: number): string | false =>
    count > 0 &&
    `The ${what} of ${countOf(count, "admission")} was not checked: it is not among the files, or is not in Crossfoot's format.`;
  const [end, other] = ends;
  const cut = "Receipts cannot show that none was cut from the end";
  return [
    end !== undefined &&
      (other === undefined ? `${cut} of the log: its last here is entry ${end}.` : `${cut} of a log.`),
    (end === undefined || calls.some(({ log }) => !log)) &&
      "Receipts outside a log cannot show that none was left out, except where a budget's uses are numbered.",
    describeUnsent("evidence", withoutEvidence),
    describeUnsent("policy", withoutPolicy),
    slow > 0 &&
      `${countOf(slow, "call")} started in time but finished after the admission expired, which VATE's own linkage check would refuse.`,
  ].filter((caveat) => caveat !== false);
}
