import { amendError, InputError, option, optionError, type OptionsOf, requireOptions } from "@crossfoot/core";
import { refuseToOverwrite, refuseToReplace, writeFileAtomic } from "@crossfoot/core/node";
import { type Digest, digestOfBytes } from "../check/canonical/digest.js";
import { dig } from "../check/values.js";
import { admissionReceiptKind } from "../check/kinds/messages.js";
import type { AdmissionReceipt } from "../check/schema/index.js";
import { verifyAdmissionReceipt } from "../wire/receipt-signatures.js";
import { signApproval } from "../admit/approval.js";
import { readExactRecord } from "./exact-record.js";
import { readJwk, readTrust } from "./key-files.js";

const APPROVE_OPTIONS = {
  /** The approver's private key. */
  key: option.required(option.path),
  /** It must trust the receipt's verifier, and the approver for `mission_permit`. */
  trustBundle: option.required(option.path),
  /** Where to write the approval. Its signature goes in `OUT.jws`. */
  out: option.required(option.path),
  force: option.flag,
  /** The clock's by default. */
  now: option.time,
};
export type ApproveOptions = OptionsOf<typeof APPROVE_OPTIONS>;

/** Verifies the receipt of a request that was held back, and writes evidence that a person approves that request. */
export async function approveFile(
  path: string,
  options: ApproveOptions,
): Promise<{ receipt: AdmissionReceipt; digest: Digest }> {
  requireOptions("approveFile", options, APPROVE_OPTIONS);
  const { key, trustBundle, out } = options;
  const now = Number(options.now ?? Date.now());
  for (const output of [out, `${out}.jws`]) refuseToOverwrite(output, [path, key, trustBundle]);
  refuseToReplace([out, `${out}.jws`], options);
  const { value: receipt, place } = await readExactRecord(path, admissionReceiptKind);
  const [trust, signingKey] = [await readTrust(trustBundle), await readJwk(key)];
  const findings = (await verifyAdmissionReceipt(receipt, { ...trust, now })).map(place);
  if (findings.length > 0) throw new InputError(`the signature of ${path} does not verify`, { findings });
  const approver = trust.trustBundle.issuers.find(
    ({ kid, allowed_evidence_types: types }) => kid === dig(signingKey, "kid") && types.includes("mission_permit"),
  );
  if (!approver) throw optionError(`${trustBundle} does not trust ${key} for mission_permit`);
  const { content, proof } = await signApproval(receipt, { issuer: approver.issuer_id, signingKey, now });
  writeFileAtomic(out, content);
  try {
    writeFileAtomic(`${out}.jws`, `${proof}\n`);
  } catch (error) {
    throw amendError(error, { done: [`wrote ${out}, which is not signed`] });
  }
  return { receipt, digest: digestOfBytes(content) };
}
