// The job of `vate admit`.
import { type Finding, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { AtomicFile, refuseToOverwrite, refuseToReplace, writeFileAtomic } from "@crossfoot/core/node";
import { indentedJson } from "../check/canonical/stringify.js";
import type { Admission } from "../admit/index.js";
import { createVerifier } from "../admit/verifier.js";
import { evidenceFiles, listEvidence, proofPaths } from "./evidence-files.js";
import { readExactRecord } from "./exact-record.js";
import { publicKeyPath } from "./key-files.js";
import { folderReplayStore } from "./folder-store.js";
import { readSettings, SETTINGS_FILES } from "./settings-files.js";

/** The free space that is asked for a receipt. */
const ROOM_BYTES = 16 * 1024;

export const ADMIT_OPTIONS = {
  ...SETTINGS_FILES,
  /** Files of evidence, or folders of them. */
  evidence: option.required(option.listOf(option.path)),
  /** A folder, which is made if need be. */
  replayStore: option.required(option.path),
  /** Where to write the receipt, if anywhere. */
  out: option.path,
  force: option.flag,
  /** The clock's by default. */
  now: option.time,
};
export type AdmitOptions = OptionsOf<typeof ADMIT_OPTIONS>;

/**
 * Decides the request in a file. `faults` are those of its text, such as bad syntax, each of which denies it.
 *
 * @throws InputError, with the request not used up, if a file that the decision needs is unusable or `out` cannot be written.
 * @example
 * const files = { policy: "policy.json", trustBundle: "trust.json", evidence: ["evidence"], key: "shop.private.jwk" };
 * const { shouldExecute, effectiveRequest } = await admitFile("request.json", { ...files, replayStore: "replay" });
 */
export async function admitFile(path: string, options: AdmitOptions): Promise<Admission & { faults: Finding[] }> {
  requireOptions("admitFile", options, ADMIT_OPTIONS);
  const { evidence, out } = options;
  const request = await readExactRecord(path);
  const { keyPath, ...settings } = await readSettings(options);
  if (out !== undefined) {
    const publicKeys = settings.trustBundle.issuers.map((anchor) => publicKeyPath(options.trustBundle, anchor));
    const cited = listEvidence(evidence).flatMap((one) => [one, ...proofPaths(one)]);
    refuseToOverwrite(out, [path, options.policy, options.trustBundle, keyPath, ...publicKeys, ...cited]);
    refuseToReplace([out], options);
  }
  const verifier = await createVerifier({
    ...settings,
    evidence: evidenceFiles(evidence),
    replayStore: folderReplayStore(options.replayStore),
    now: () => Number(options.now ?? Date.now()),
    saveReceipt(receipt) {
      if (out !== undefined) writeFileAtomic(out, indentedJson(receipt));
    },
  });
  if (out !== undefined) requireRoom(out);
  return { ...(await verifier.admit(request.json)), faults: request.faults };
}

/** Tried before the store is touched: on a full disk, the store could not take the request back either. */
function requireRoom(path: string): void {
  const probe = new AtomicFile(path);
  probe.write(new Uint8Array(ROOM_BYTES));
  probe.discard();
}
