// Finds the receipts among sent files, reads them, and places findings in them.
import { type Finding, findingOf, hasErrors, isObject, type Remark, type RuleInfo, watchHeap } from "@crossfoot/core";
import { checkSource, placeFinding, type SourceRecord } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import type { Bundle, EvidenceFile } from "@crossfoot/core/verify";
import { admissionReceiptKind, postExecutionReceiptKind } from "../../check/kinds/messages.js";
import { citedFile } from "../../check/rules/jobs.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../../check/schema/index.js";
import { readSpelledValue } from "../../wire/content.js";
import type { Evidence } from "../../wire/signatures.js";
import { cutTexts, type ReceiptTexts, writeTexts } from "./signed-texts.js";

/** One record of a sent file. */
export interface Entry<T = unknown> {
  /** Its numbers remember how they were written, since digests depend on that. Undefined if its text is faulty. */
  value: T;
  file: EvidenceFile;
  record: SourceRecord;
}

/** Where a receipt stands, for a finding that comes after its text has been let go. */
export interface Position {
  file: string;
  line: number;
}

/** A file, and the detached signature that lies beside it. */
export interface SignedFile {
  file: EvidenceFile;
  signature: EvidenceFile | undefined;
}

export interface SortedFiles {
  receipts: SignedFile[];
  /** Other files that have a signature beside them. */
  evidence: SignedFile[];
  roles: Bundle["files"];
  findings: Finding[];
}

/** Findings also pile up after the last receipt is read, when core's readers no longer watch the heap. */
const BYTES_OF_A_FINDING = 512;
const GUARDS_NAME = /^(admrec|postrec)-.*\.json$/;
const LOG_PATH = /(^|\/)receipts\/\d{8}\.jsonl$/;
/** A file of a log, as a guard wrote it. Others may hold receipts in any order. */
export const SEGMENT_NAME = /^\d{8}\.jsonl$/;
const SIGNATURE_ENDING = /\.(jws|proof)$/;
const PROOF_START = /^\s*(\{|[\w-]+\.\.)/;
const RECEIPT_KINDS: readonly unknown[] = [admissionReceiptKind.id, postExecutionReceiptKind.id];

/** Finds receipts by content, and by name too, so that one that is damaged past recognition is not overlooked. */
export function sortFiles(all: readonly EvidenceFile[]): SortedFiles {
  const sorted: SortedFiles = { receipts: [], evidence: [], roles: [], findings: [] };
  const byPath = new Map(all.map((file) => [file.path, file]));
  for (const file of all) {
    const { path, name, kind, first, size } = file;
    if (GUARDS_NAME.test(name.replace(SIGNATURE_ENDING, "")) && !byPath.has(path.replace(SIGNATURE_ENDING, ""))) {
      sorted.roles.push({ path, role: "signature" });
      sorted.findings.push(blameFile(file, "the receipt that this signature belongs to is missing"));
    }
    const signature = byPath.get(`${path}.jws`) ?? byPath.get(`${path}.proof`);
    const isLog = LOG_PATH.test(path) && size > 0;
    if (isLog || RECEIPT_KINDS.includes(kind) || GUARDS_NAME.test(name)) {
      const role = kind === postExecutionReceiptKind.id ? "post-execution receipt" : "admission receipt";
      sorted.roles.push({ path, role: name.endsWith(".jsonl") ? "log of receipts" : role });
      sorted.receipts.push({ file, signature });
    } else if (signature && (first?.evidence_type !== undefined || PROOF_START.test(decodeText(signature.bytes)))) {
      // Evidence is known by its content or by its signature, since either may be the damaged one.
      sorted.evidence.push({ file, signature });
    } else continue;
    // An admission receipt holds its own signature, so nothing is known of one beside it.
    if (signature && kind !== admissionReceiptKind.id) sorted.roles.push({ path: signature.path, role: "signature" });
  }
  return sorted;
}

export function readSigned({ file, signature }: SignedFile): Evidence {
  return { content: file.bytes, proof: signature && decodeText(signature.bytes) };
}

/** A receipt that `check` finds no error in. */
export interface ReceiptEntry<T = AdmissionReceipt | PostExecutionReceipt> extends Entry<T> {
  position: Position;
  texts: ReceiptTexts;
}

/** Undefined if the record is no valid receipt. All that `check` says of it goes to `findings`. */
export function readReceipt(file: EvidenceFile, record: SourceRecord, findings: Finding[]): ReceiptEntry | undefined {
  const parsed = record.value as ReceiptEntry["value"];
  const kind =
    isObject(parsed) && parsed.receipt_type === "admission" ? admissionReceiptKind : postExecutionReceiptKind;
  const result = file.only?.result.kind === kind.id ? file.only.result : kind.check(parsed);
  if (record.faults.length > 0 || result.findings.length > 0) {
    const found = checkSource(record, { kinds: [], as: kind, file: file.path }).findings;
    for (const finding of found) findings.push(finding);
    if (hasErrors(found)) return undefined;
  }
  const text = readPlainJson(file, record);
  const cut = text === undefined ? undefined : cutTexts(parsed, text);
  const value = cut ? parsed : (readSpelledValue(record) as typeof parsed);
  const { source } = record;
  const position = {
    file: file.path,
    line: source.isLine || cut ? source.firstLine : source.place(record.span("")).line,
  };
  return { value, file, record, position, texts: cut ?? writeTexts(value) };
}

/** The text of a line or a file that `JSON.parse` read as one record, whose keys are therefore in the order of that text. */
function readPlainJson({ name, only }: EvidenceFile, { source, fits, faults }: SourceRecord): string | undefined {
  const isJson = source.isLine || (only && name.endsWith(".json") && source.text.startsWith("{"));
  return isJson && !fits && faults.length === 0 ? source.text.trimEnd() : undefined;
}

/** Its first records, up to `most`. */
export async function readEntries(file: EvidenceFile, most = Infinity): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const record of file.records()) {
    const isSound = record.value !== undefined && !hasErrors(record.faults);
    if (entries.push({ value: isSound ? readSpelledValue(record) : undefined, file, record }) === most) break;
  }
  return entries;
}

export function describePosition({ file, line }: Position): string {
  return line === 1 ? file : `${file}:${line}`;
}

export function placeInEntry({ file, record }: Entry, finding: Finding): Finding {
  watchHeap(BYTES_OF_A_FINDING);
  return placeFinding(finding, record, file.path);
}

export function blameEntry(entry: Entry, rule: RuleInfo, remark: Remark): Finding {
  return placeInEntry(entry, findingOf(rule, entry.file.kind ?? "unknown", remark));
}

export function blamePosition({ file, line }: Position, rule: RuleInfo, remark: Remark): Finding {
  watchHeap(BYTES_OF_A_FINDING);
  return { file, line, column: 1, ...findingOf(rule, admissionReceiptKind.id, remark) };
}

export function blameFile({ path, kind = "unknown" }: EvidenceFile, message: string): Finding {
  return { ...findingOf(citedFile, kind, { pointer: "", message }), file: path };
}
