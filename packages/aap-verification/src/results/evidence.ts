// Holds a ledger against what came with it: keys, checkpoints, time stamps, proofs, older exports and questions.
import { countOf, errorMessage, type Finding, findingOf, isInputError } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { decodeLoosely } from "@crossfoot/core/text";
import { type Bundle, TRUSTED_KEY } from "@crossfoot/core/verify";
import { contractReference } from "../check/contract-rules.js";
import { checkpointSignature, usableQuestion } from "../check/track-record-rules.js";
import type { AuditContext } from "../ledger/audit/context.js";
import { checkLinks, startAudit } from "../ledger/audit/links.js";
import { type NamedFile, splitLines } from "../log/bytes.js";
import { logFinding, readCheckpoint } from "../log/checkpoint.js";
import { checkAgainst, compareRoots, type NamedCheckpoint } from "../log/consistency.js";
import { checkProofWith } from "../log/proof.js";
import { type PublicKey, readPublicKey } from "../log/signed-note.js";
import { checkStamps, type Stamp } from "../log/stamps.js";
import { checkOutcomes, type Questions, readQuestions } from "../score/questions.js";
import { isLines, type SortedFile, withRole } from "./evidence-files.js";
import { LedgerReader } from "./ledger-reader.js";

export const TRUSTED_STAMP = "a time stamp of a checkpoint by an authority whose root certificate you trust";
export const OWN_QUESTIONS = "your own table of questions and outcomes";

export type Draft = Bundle & { caveats: string[] };

export interface Surroundings {
  /** The reader's own files. */
  trusted: readonly SortedFile[];
  /** Keys and certificates from any of the sent folders. */
  credentials: readonly SortedFile[];
  now: number;
}

export interface ExaminedLedger {
  audit: AuditContext;
  reader: LedgerReader;
  stamps: Stamp[];
  /** The reader's own. */
  questions: Questions | undefined;
  /** Those and any that were sent. */
  tables: Questions[];
}

/** For each signed ledger, how many of its lines each checkpoint covers. */
type Coverings = Map<SortedFile, { lines: number; covered: Map<string, number> }>;

export function startBundle(group: readonly SortedFile[]): Draft {
  const records = listRecordFiles(group);
  const others = group.filter((file) => !records.includes(file) && file.role !== "HTML report");
  const files = [...records, ...others].map(({ path, role, kind }) => ({
    path,
    role: role === "AAP records" && kind === "aap-reputation" ? "reputation" : role,
  }));
  const caveats = withRole(group, "private key").map(
    () => "The private key is among the files, so anyone who has them can sign.",
  );
  return {
    title: "AAP evidence",
    files,
    findings: [],
    replaces: [contractReference.id],
    checked: [],
    lacking: [],
    caveats,
  };
}

/** Adds what it finds to `draft`. Undefined if the files hold no records. */
export async function examine(
  draft: Draft,
  group: readonly SortedFile[],
  surroundings: Surroundings,
): Promise<ExaminedLedger | undefined> {
  const { trusted, now } = surroundings;
  const records = listRecordFiles(group);
  const use = (files: SortedFile[]): SortedFile[] => claim(draft, records.length > 0 ? files : []);
  const checkpoints = [...withRole(group, "checkpoint"), ...use(withRole(trusted, "checkpoint"))];
  const proofs = withRole(group, "proof");
  const keys =
    checkpoints.length + proofs.length + records.length > 0
      ? readKeys(draft, surroundings, checkpoints.length + proofs.length > 0)
      : [];
  checkProofs(draft, proofs, keys);
  const superseded = checkExports(draft, withRole(records, "ledger"), use(withRole(trusted, "ledger", "AAP records")));
  const current = records.filter((file) => !superseded.has(file));
  const coverings = checkCheckpoints(
    draft,
    current.filter(({ kind }) => kind !== "aap-reputation"),
    checkpoints,
    keys,
  );
  if (current.length === 0) return undefined;

  // Of two calls with one date the later record counts, so what was signed must decide the order of the files.
  const signed = [...coverings.keys()].sort((a, b) => (readFirstLine(a) < readFirstLine(b) ? -1 : 1));
  const files = [...signed, ...current.filter((file) => !coverings.has(file))];
  const reader = new LedgerReader(files, new Set(signed), now);
  const first = signed[0] && coverings.get(signed[0]);
  const isInOrder = files.length === 1 && files.every(isLines);
  const { ledger, findings } = await reader.read(
    first ? { records: first.lines, published: [...first.covered.values()] } : isInOrder ? {} : undefined,
  );
  const audit = startAudit(ledger, now);
  const own = use(withRole(trusted, "questions")).flatMap((file) => openQuestions(file, draft.findings));
  // Nothing rests on a table that was sent, so one that cannot be read is no error.
  const sent = withRole(group, "questions").flatMap((file) => openQuestions(file, []));
  const [questions, second] = own;
  if (second) draft.lacking.push("a single table of your questions");
  draft.findings = draft.findings.concat(findings, await reader.place(checkLinks(audit)));
  for (const table of questions ? [questions] : sent)
    draft.findings = draft.findings.concat(await reader.place(checkOutcomes(ledger, table)));
  draft.caveats.push(...reader.describeUnlisted());
  draft.checkedFiles = reader.checkedFiles;

  const stamped = await checkStamps({
    stamps: [...withRole(group, "time stamp"), ...use(withRole(trusted, "time stamp"))],
    checkpoints,
    roots: use(withRole(trusted, "certificate")),
    certificates: withRole(surroundings.credentials, "certificate"),
  });
  draft.findings.push(...stamped.findings);
  for (const { path, reason } of stamped.untrusted) draft.caveats.push(`${path} proves nothing: ${reason}.`);
  const stamps = stamped.trusted.flatMap(({ checkpoint, time }) =>
    [...coverings].flatMap(([file, { covered }]) => {
      const [start = 0, lines] = [reader.starts.get(file), covered.get(checkpoint.path)];
      return lines === undefined ? [] : { start, end: start + lines, time };
    }),
  );
  if (stamps.length > 0) draft.checked.push(`${countOf(stamps.length, "time stamp")} against a trusted authority`);
  if (coverings.size === 0 && ledger.contracts.firsts.length > 0)
    draft.lacking.push("a signed checkpoint of the ledger");
  return { audit, reader, stamps, questions, tables: [...own, ...sent] };
}

/** The longest first. */
function listRecordFiles(group: readonly SortedFile[]): SortedFile[] {
  return withRole(group, "ledger", "AAP records").sort((a, b) => b.bytes.length - a.bytes.length);
}

/** Lists the reader's own files among the bundle's. */
function claim(draft: Draft, files: SortedFile[]): SortedFile[] {
  for (const { path, role } of files)
    draft.files.push({ path, role: role === "public key" ? "trusted key" : `trusted ${role}` });
  return files;
}

function toNamedFile({ path, bytes }: SortedFile): NamedFile {
  return { name: path, content: bytes };
}

/** The reader's own keys if there are any, and otherwise those that were sent. */
function readKeys(draft: Draft, { trusted, credentials }: Surroundings, isSigned: boolean): PublicKey[] {
  const own = claim(draft, withRole(trusted, "public key"));
  const keys = (own.length > 0 || !isSigned ? own : withRole(credentials, "public key")).flatMap(
    ({ path, bytes, role }) => {
      if (!draft.files.some((file) => file.path === path)) draft.files.push({ path, role });
      try {
        return readPublicKey(decodeLoosely(bytes), "it");
      } catch (error) {
        draft.findings.push(logFinding(checkpointSignature, `the key cannot be used: ${errorMessage(error)}`, path));
        return [];
      }
    },
  );
  if (isSigned && own.length === 0) draft.lacking.push(TRUSTED_KEY);
  return keys;
}

function checkProofs(draft: Draft, proofs: readonly SortedFile[], keys: readonly PublicKey[]): void {
  for (const { path, name, bytes } of proofs) {
    const result = checkProofWith(decodeLoosely(bytes), keys, path);
    if (!result.ok) draft.findings.push(...result.findings);
    else
      draft.checked.push(`that the record in ${name} is line ${grouped(result.line)} of ${result.checkpoint.origin}`);
  }
}

function readFirstLine({ bytes }: SortedFile): string {
  return decodeLoosely(splitLines(bytes).next().value ?? bytes);
}

/** Files that start with the same line are exports of one ledger, and the longest must extend the others. */
function checkExports(draft: Draft, longestFirst: readonly SortedFile[], kept: readonly SortedFile[]): Set<SortedFile> {
  const superseded = new Set<SortedFile>();
  for (const [index, file] of longestFirst.entries()) {
    if (superseded.has(file)) continue;
    const older = longestFirst.slice(index + 1).filter((other) => readFirstLine(other) === readFirstLine(file));
    for (const previous of index === 0 ? [...older, ...kept] : older) {
      const { findings } = checkAgainst(toNamedFile(file), {
        checkpoints: [],
        previous: [toNamedFile(previous)],
        keys: [],
      });
      draft.findings.push(...findings);
      if (findings.length > 0) continue;
      superseded.add(previous);
      draft.checked.push(`that ${file.name} extends ${previous.name}`);
    }
  }
  if (longestFirst.length === 0 && kept.length > 0) draft.lacking.push("a ledger that extends the one that you kept");
  return superseded;
}

/** Holds the checkpoints against each ledger in one pass. One that fits none fails against the longest. */
function checkCheckpoints(
  draft: Draft,
  ledgers: readonly SortedFile[],
  files: readonly SortedFile[],
  keys: readonly PublicKey[],
): Coverings {
  let unmatched = files.flatMap(({ path, bytes }): NamedCheckpoint[] => {
    const opened = readCheckpoint(decodeLoosely(bytes), keys, path);
    if ("rule" in opened) draft.findings.push(opened);
    return "rule" in opened ? [] : [{ ...opened, name: path }];
  });
  const coverings: Coverings = new Map();
  for (const ledger of ledgers) {
    if (unmatched.length === 0) break;
    const { matches, lines } = compareRoots(toNamedFile(ledger), unmatched);
    if (matches.length === 0) continue;
    const covered = new Map(matches.map((match) => [match.name, match.lines]));
    coverings.set(ledger, { lines, covered });
    unmatched = unmatched.filter(({ name }) => !covered.has(name));
    const most = matches.at(-1)?.lines ?? 0;
    draft.checked.push(`${countOf(most, "line")} of ${ledger.name} against ${countOf(covered.size, "checkpoint")}`);
    if (most < lines)
      draft.caveats.push(`No checkpoint covers the last ${countOf(lines - most, "line")} of ${ledger.name}.`);
  }
  const [longest] = ledgers;
  if (longest && unmatched.length > 0) draft.findings.push(...compareRoots(toNamedFile(longest), unmatched).findings);
  if (!longest && unmatched.length > 0) draft.lacking.push("the ledger");
  return coverings;
}

function openQuestions({ path, bytes }: SortedFile, findings: Finding[]): Questions[] {
  try {
    return [readQuestions(bytes, path)];
  } catch (error) {
    if (!isInputError(error)) throw error;
    const message = [error.message, error.hint].filter(Boolean).join(". ");
    const whole = { file: path, ...findingOf(usableQuestion, "aap-contract", { pointer: "", message }) };
    findings.push(...(error.findings.length > 0 ? error.findings : [whole]));
    return [];
  }
}
