// Holds a ledger against what came with it: keys, checkpoints, time stamps, proofs, older exports and questions.
import { formatCount, errorMessage, type Finding, findingOf, isInputError } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { decodeLoosely } from "@crossfoot/core/text";
import { type Bundle, TRUSTED_KEY } from "@crossfoot/core/verify";
import { contractReference } from "../check/contract-rules.js";
import { RULES } from "../check/ledger-rules.js";
import { Audit } from "../ledger/audit.js";
import { splitLines } from "../log/lines.js";
import { compareRoots, readCheckpoints, reportFile } from "../log/checkpoint.js";
import { compareWithExport } from "../log/consistency.js";
import { checkProofWith } from "../log/proof.js";
import { type PublicKey, readPublicKey } from "../log/signed-note.js";
import { checkOutcomes, type Questions, readQuestions } from "../score/questions.js";
import type { Stamp } from "../score/track-record.js";
import { isLines, type Role, type SortedFile, streamFile, filterByRole } from "./evidence-files.js";
import { LedgerReader } from "./ledger-reader.js";

export const TRUSTED_STAMP = "a time stamp of a checkpoint by an authority whose root certificate you trust";

const KEY_WAS_SENT = "The private key is among the files, so anyone who has them can sign.";

export type BundleDraft = Bundle & { caveats: string[] };

export interface OtherEvidence {
  /** All of AAP's files that were sent. Keys and certificates may be in any folder. */
  sent: readonly SortedFile[];
  /** The reader's own files. */
  trusted: readonly SortedFile[];
  now: number;
}

export interface ExaminedLedger {
  /** What has been found so far. */
  draft: BundleDraft;
  audit: Audit;
  reader: LedgerReader;
  stamps: Stamp[];
  /** The reader's own. */
  questions: Questions | undefined;
  /** Those and any that were sent. */
  tables: Questions[];
}

/** For each signed ledger, how many of its lines each checkpoint covers. */
type Coverings = Map<SortedFile, { lines: number; covered: Map<string, number> }>;

export function startBundle(group: readonly SortedFile[]): BundleDraft {
  const records = listRecordFiles(group);
  const others = group.filter((file) => !records.includes(file) && file.role !== "HTML report");
  const files = [...records, ...others].map(({ path, role, kind }) => ({
    path,
    role: role === "AAP records" && kind === "aap-reputation" ? "reputation" : role,
  }));
  const [replaces, caveats] = [[contractReference.id], filterByRole(group, "private key").map(() => KEY_WAS_SENT)];
  return { title: "AAP evidence", files, findings: [], replaces, checked: [], lacking: [], caveats };
}

/** Adds what it finds to `draft`. Undefined if the files hold no records. */
export async function checkLedger(
  draft: BundleDraft,
  group: readonly SortedFile[],
  other: OtherEvidence,
): Promise<ExaminedLedger | undefined> {
  const { sent, trusted, now } = other;
  const records = listRecordFiles(group);
  const useOwn = (...roles: Role[]): SortedFile[] =>
    listTrusted(draft, records.length > 0 ? filterByRole(trusted, ...roles) : []);
  const checkpoints = [...filterByRole(group, "checkpoint"), ...useOwn("checkpoint")];
  const proofs = filterByRole(group, "proof");
  const isSigned = checkpoints.length + proofs.length > 0;
  const keys = isSigned || records.length > 0 ? readKeys(draft, other, isSigned) : [];
  for (const proof of proofs) checkProof(draft, proof, keys);
  const superseded = checkExports(draft, filterByRole(records, "ledger"), useOwn("ledger", "AAP records"));
  const current = records.filter((file) => !superseded.has(file));
  const coverings = checkCheckpoints(draft, current, checkpoints, keys);
  if (current.length === 0) return undefined;

  // Of two calls with one date the later record counts, so what was signed must decide the order of the files.
  const signed = [...coverings.keys()].sort((a, b) => (readFirstLine(a) < readFirstLine(b) ? -1 : 1));
  const files = [...signed, ...current.filter((file) => !coverings.has(file))];
  const reader = new LedgerReader(files, coverings, now);
  const first = signed[0] && coverings.get(signed[0]);
  const isInOrder = files.length === 1 && files.every(isLines);
  const order = first ? { records: first.lines, published: [...first.covered.values()] } : isInOrder ? {} : undefined;
  const own = useOwn("questions").flatMap((file) => openQuestions(file, draft.findings));
  // Nothing rests on a table that was sent, so one that cannot be read is no error.
  const tables = [...own, ...filterByRole(group, "questions").flatMap((file) => openQuestions(file, []))];
  const [questions, second] = own;
  if (second) draft.lacking.push("a single table of your questions");
  const audit = new Audit(await reader.read(draft.findings), now, { order });
  await reader.place(audit.checkLinks(), draft.findings);
  for (const table of questions ? [questions] : tables)
    await reader.place(checkOutcomes(audit.ledger, table), draft.findings);
  draft.caveats.push(...reader.describeUnlisted());
  draft.checkedFiles = [...reader.checkedFiles.values()];

  const stamps: Stamp[] = [];
  const [stampFiles, roots] = [[...filterByRole(group, "time stamp"), ...useOwn("time stamp")], useOwn("certificate")];
  const proved = await checkStamps(draft, stampFiles, checkpoints, roots, filterByRole(sent, "certificate"));
  for (const { checkpoint, time } of proved) {
    for (const [file, { covered }] of coverings) {
      const [start = 0, lines] = [reader.starts.get(file), covered.get(checkpoint)];
      if (lines !== undefined) stamps.push({ start, end: start + lines, time });
    }
  }
  if (stamps.length > 0) draft.checked.push(`${formatCount(stamps.length, "time stamp")} against a trusted authority`);
  if (coverings.size === 0 && audit.ledger.contracts.size > 0) draft.lacking.push("a signed checkpoint of the ledger");
  return { draft, audit, reader, stamps, questions, tables };
}

function checkProof(draft: BundleDraft, { path, name, bytes }: SortedFile, keys: readonly PublicKey[]): void {
  const proof = checkProofWith(decodeLoosely(bytes), keys, path);
  if (!proof.ok) return void draft.findings.push(...proof.findings);
  draft.checked.push(`that the record in ${name} is line ${formatInteger(proof.line)} of ${proof.checkpoint.origin}`);
}

/** What the trusted ones prove. */
async function checkStamps(
  draft: BundleDraft,
  stamps: readonly SortedFile[],
  ...evidence: [checkpoints: SortedFile[], roots: SortedFile[], sentCertificates: SortedFile[]]
): Promise<{ checkpoint: string; time: number }[]> {
  if (stamps.length === 0) return [];
  const checkStamp = (await import("../log/timestamp.js")).createStampChecker(...evidence);
  const proved = [];
  for (const stamp of stamps) {
    const result = await checkStamp(stamp);
    if ("time" in result) proved.push(result);
    else if (result.status === "untrusted") draft.caveats.push(`${stamp.path} proves nothing: ${result.reason}.`);
    else draft.findings.push(reportFile(RULES.timeStamp, `the time stamp is not valid: ${result.reason}`, stamp.path));
  }
  return proved;
}

/** The longest first. */
function listRecordFiles(group: readonly SortedFile[]): SortedFile[] {
  return filterByRole(group, "ledger", "AAP records").sort((a, b) => b.size - a.size);
}

/** Lists the reader's own files among the bundle's. */
function listTrusted(draft: BundleDraft, files: SortedFile[]): SortedFile[] {
  for (const { path, role } of files)
    draft.files.push({ path, role: role === "public key" ? "trusted key" : `trusted ${role}` });
  return files;
}

/** The reader's own keys if there are any, and otherwise those that were sent. */
function readKeys(draft: BundleDraft, { sent, trusted }: OtherEvidence, isSigned: boolean): PublicKey[] {
  const own = listTrusted(draft, filterByRole(trusted, "public key"));
  const lacksOwn = isSigned && own.length === 0;
  if (lacksOwn) draft.lacking.push(TRUSTED_KEY);
  return (lacksOwn ? filterByRole(sent, "public key") : own).flatMap(({ path, bytes, role }) => {
    if (!draft.files.some((file) => file.path === path)) draft.files.push({ path, role });
    try {
      return readPublicKey(decodeLoosely(bytes), "it");
    } catch (error) {
      const message = `the key cannot be used: ${errorMessage(error)}`;
      draft.findings.push(reportFile(RULES.checkpointSignature, message, path));
      return [];
    }
  });
}

function readFirstLine(file: SortedFile): string {
  const [line = file.head] = splitLines(streamFile(file).content);
  return decodeLoosely(line);
}

/** Files that start with the same line are exports of one ledger, and the longest must extend the others. */
function checkExports(
  draft: BundleDraft,
  longestFirst: readonly SortedFile[],
  kept: readonly SortedFile[],
): Set<SortedFile> {
  const superseded = new Set<SortedFile>();
  for (const [index, file] of longestFirst.entries()) {
    if (superseded.has(file)) continue;
    const older = longestFirst.slice(index + 1).filter((other) => readFirstLine(other) === readFirstLine(file));
    for (const previous of index === 0 ? [...older, ...kept] : older) {
      if (!compareWithExport(streamFile(file), streamFile(previous), draft.findings)) continue;
      superseded.add(previous);
      draft.checked.push(`that ${file.name} extends ${previous.name}`);
    }
  }
  if (longestFirst.length === 0 && kept.length > 0) draft.lacking.push("a ledger that extends the one that you kept");
  return superseded;
}

/** Holds the checkpoints against each ledger in one pass. One that fits none fails against the longest. */
function checkCheckpoints(
  draft: BundleDraft,
  records: SortedFile[],
  files: SortedFile[],
  keys: PublicKey[],
): Coverings {
  const ledgers = records.filter(({ kind }) => kind !== "aap-reputation");
  const notes = files.map(({ path, bytes }) => ({ name: path, content: decodeLoosely(bytes) }));
  let unmatched = readCheckpoints(notes, keys, draft.findings);
  const coverings: Coverings = new Map();
  for (const ledger of ledgers) {
    if (unmatched.length === 0) break;
    const { covers, lines } = compareRoots(streamFile(ledger), unmatched);
    if (covers.length === 0) continue;
    const covered = new Map(covers.map((cover) => [cover.name, cover.lines]));
    coverings.set(ledger, { lines, covered });
    unmatched = unmatched.filter(({ name }) => !covered.has(name));
    const most = covers.at(-1)?.lines ?? 0;
    const checkpoints = formatCount(covered.size, "checkpoint");
    draft.checked.push(`${formatCount(most, "line")} of ${ledger.name} against ${checkpoints}`);
    if (most < lines)
      draft.caveats.push(`No checkpoint covers the last ${formatCount(lines - most, "line")} of ${ledger.name}.`);
  }
  const [longest] = ledgers;
  if (longest && unmatched.length > 0) draft.findings.push(...compareRoots(streamFile(longest), unmatched).findings);
  if (!longest && unmatched.length > 0) draft.lacking.push("the ledger");
  return coverings;
}

function openQuestions(file: SortedFile, findings: Finding[]): Questions[] {
  try {
    return [readQuestions(streamFile(file).content, file.path)];
  } catch (error) {
    if (!isInputError(error)) throw error;
    const message = [error.message, error.hint].filter(Boolean).join(". ");
    const whole = { file: file.path, ...findingOf(RULES.usableQuestion, "aap-contract", { pointer: "", message }) };
    findings.push(...(error.findings.length > 0 ? error.findings : [whole]));
    return [];
  }
}
