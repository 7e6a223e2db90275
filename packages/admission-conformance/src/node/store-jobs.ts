// The jobs of the commands with which a person looks after a store.
import { join } from "node:path";
import { InputError, show } from "@crossfoot/core";
import type { Spending } from "../admit/budgets.js";
import type { Hold } from "../admit/guard/holds.js";
import { type Denials, openOperator, type Settlement, type Status } from "../admit/guard/operator.js";
import { checkConfiguration } from "../admit/settings.js";
import { evidenceClaimsKind } from "../check/enforceable.js";
import type { PostExecutionReceipt } from "../check/schema/index.js";
import { dig } from "../check/values.js";
import { ReceiptSignatures } from "../wire/receipt-signatures.js";
import { readEvidence } from "./evidence-files.js";
import { readReliable } from "./exact-record.js";
import { findSigningKey, readJwk, readTrust } from "./key-files.js";
import { type StorePlace, withExistingStore } from "./open-store.js";
import { folderReceipts } from "./receipt-folder.js";

export interface SettleOptions extends StorePlace, Omit<Settlement, "signingKey"> {
  /** The guard's private key, or a folder of keys; `DIR/keys` by default. */
  key?: string | undefined;
  /** `DIR/trust.json` by default. */
  trustBundle?: string | undefined;
  /** The folder of the guard's `folderReceipts`, if it has one. */
  receipts?: string | undefined;
}

export function readStatus(place: StorePlace): Promise<Status & { denials: Denials[] }> {
  return withExistingStore(place, async (store) => {
    const operator = openOperator(store);
    return { ...(await operator.status()), denials: await operator.countDenials() };
  });
}

/** Ends an open call. The key is checked first, since a settlement with the wrong one could not be made again. */
export function settleCall(id: string, options: SettleOptions): Promise<PostExecutionReceipt> {
  const { dir = ".", key = join(dir, "keys"), trustBundle = join(dir, "trust.json"), paid, by, note } = options;
  return withExistingStore(options, async (store) => {
    const operator = openOperator(store, {
      receipts: options.receipts === undefined ? undefined : folderReceipts(options.receipts),
    });
    const call = (await operator.status()).open.find((one) => one.id === id || one.transactionId === id);
    if (!call)
      throw new InputError(`no open call has the id ${show(id)}`, {
        reason: "not-found",
        hint: "crossfoot vate status lists them.",
      });
    const trust = await readTrust(trustBundle);
    const signingKey = await readJwk(
      await findSigningKey(key, trust.trustBundle, call.verifier, "post_execution_receipt"),
    );
    const [kid, now] = [dig(signingKey, "kid"), new Date().toISOString()];
    const ownAnchors = trust.trustBundle.issuers.filter((one) => one.kid === kid && one.issuer_id === call.verifier);
    const refusal = checkConfiguration({ ownAnchors }, now);
    if (refusal) throw new InputError(refusal.message, { hint: "Name its newest key with --key." });
    return (await operator.settle(id, { paid, by, note, signingKey })).receipt;
  });
}

export function answerHold(
  id: string,
  options: StorePlace & { approved: boolean; by?: string | undefined },
): Promise<Hold> {
  return withExistingStore(options, (store) => openOperator(store).answer(id, options));
}

/** Verifies the authority in a file, and makes its grant follow it. */
export async function recordAuthorityFile(
  path: string,
  options: StorePlace & { trustBundle: string },
): Promise<Spending> {
  const claims = await readReliable(path, evidenceClaimsKind);
  const [fault] = await new ReceiptSignatures(await readTrust(options.trustBundle)).evidence(readEvidence(path));
  if (fault) throw new InputError(`the signature of ${path} does not verify: ${fault.message}`);
  return withExistingStore(options, (store) => openOperator(store).recordAuthority(claims));
}

/** Revokes the grant of the authority in a file. That needs no signature: it can only deny. */
export async function revokeGrantFile(path: string, place: StorePlace): Promise<Spending> {
  const claims = await readReliable(path, evidenceClaimsKind);
  return withExistingStore(place, (store) => openOperator(store).revokeGrant(claims));
}
