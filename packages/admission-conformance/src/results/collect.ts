import type { Finding } from "@crossfoot/core";
import { decodeText } from "@crossfoot/core/text";
import type { Bundle, EvidenceFile } from "@crossfoot/core/verify";
import { digestOf } from "../check/canonical/digest.js";
import { dig } from "../check/values.js";
import { admissionReceiptKind, postExecutionReceiptKind } from "../check/kinds/messages.js";
import { citedFile } from "../check/rules/receipts.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";
import { entriesOf, type Entry, faultIn, faultOfFile } from "./entries.js";

export type Admitted = Entry<AdmissionReceipt> & { digest: string };
export type Executed = Entry<PostExecutionReceipt> & { digest: string; proof: string | undefined };

/** The receipts among some files. A copy of a receipt is listed as often as it occurs. */
export interface Collection {
  admissions: Admitted[];
  executions: Executed[];
  /** Other files that have a signature beside them. */
  signed: { file: EvidenceFile; proof: string }[];
  files: Bundle["files"];
  findings: Finding[];
}

const GUARDS_NAME = /^(admrec|postrec)-.*\.json$/;
const SIGNATURE_ENDING = /\.(jws|proof)$/;
const RECEIPT_KINDS: readonly unknown[] = [admissionReceiptKind.id, postExecutionReceiptKind.id];

/** Finds receipts by content, and by name too, so that one that is damaged past recognition is not overlooked. */
export async function collect(all: readonly EvidenceFile[]): Promise<Collection> {
  const found: Collection = { admissions: [], executions: [], signed: [], files: [], findings: [] };
  const byPath = new Map(all.map((file) => [file.path, file]));
  for (const file of all) {
    const { path, name, kind } = file;
    if (GUARDS_NAME.test(name.replace(SIGNATURE_ENDING, "")) && !byPath.has(path.replace(SIGNATURE_ENDING, ""))) {
      found.files.push({ path, role: "signature" });
      found.findings.push(faultOfFile(file, citedFile, "the receipt that this signature belongs to is missing"));
    }
    const signature = byPath.get(`${path}.jws`) ?? byPath.get(`${path}.proof`);
    const proof = signature && decodeText(signature.bytes);
    if (RECEIPT_KINDS.includes(kind) || GUARDS_NAME.test(name)) await addReceipts(found, file, proof);
    else if (proof !== undefined && isEvidence(file, proof)) found.signed.push({ file, proof });
    else continue;
    if (signature) found.files.push({ path: signature.path, role: "signature" });
  }
  return found;
}

/** By its content or by its signature, since either may be the damaged one. */
function isEvidence({ first }: EvidenceFile, proof: string): boolean {
  return first?.evidence_type !== undefined || /^\s*(\{|[\w-]+\.\.)/.test(proof);
}

async function addReceipts(found: Collection, file: EvidenceFile, proof: string | undefined): Promise<void> {
  const role = file.kind === postExecutionReceiptKind.id ? "post-execution receipt" : "admission receipt";
  found.files.push({ path: file.path, role });
  const entries = await entriesOf(file);
  if (entries.length === 0)
    found.findings.push(faultOfFile(file, citedFile, "this file is named as a receipt, but is empty"));
  for (const entry of entries) {
    const kind = dig(entry.value, "receipt_type") === "admission" ? admissionReceiptKind : postExecutionReceiptKind;
    const result = kind.check(entry.value);
    if (!result.ok) {
      found.findings.push(
        faultIn(entry, citedFile, { pointer: "", message: "this is not a valid receipt, so it cannot be verified" }),
      );
      continue;
    }
    const { value } = result;
    const digest = digestOf(value).value;
    if (value.receipt_type === "admission") found.admissions.push({ ...entry, value, digest });
    else found.executions.push({ ...entry, value, digest, proof });
  }
}
