import { type Finding, option, requireOptions } from "@crossfoot/core";
import {
  AtomicFile,
  type OutputOptions,
  refuseToOverwrite,
  refuseToReplace,
  writeFileAtomic,
} from "@crossfoot/core/node";
import { indentedJson } from "../check/canonical/stringify.js";
import type { Admission } from "../admit/index.js";
import { createVerifier } from "../admit/verifier.js";
import { evidenceFiles, listEvidence, proofPaths } from "./evidence-files.js";
import { readExactRecord } from "./exact-record.js";
import { publicKeyPath } from "./key-files.js";
import { folderReplayStore } from "./folder-store.js";
import { readSettings, type SettingsFiles } from "./settings-files.js";

const ROOM_BYTES = 16 * 1024;

export interface AdmitOptions extends SettingsFiles, OutputOptions {
  /** Files of evidence, or folders of them. */
  evidence: readonly string[];
  /** A folder, which is made if need be. */
  replayStore: string;
  /** Where to write the receipt, if anywhere. */
  out?: string | undefined;
  /** Milliseconds since the epoch; the clock's by default. */
  now?: number | undefined;
}

/**
 * Decides the request in a file. `faults` are those of its text, such as bad syntax, each of which denies it.
 *
 * @throws InputError, with the request not used up, if a file that the decision needs is unusable or `out` cannot be written.
 * @example
 * const files = { policy: "policy.json", trustBundle: "trust.json", evidence: ["evidence"], key: "shop.private.jwk" };
 * const { shouldExecute, effectiveRequest } = await admitFile("request.json", { ...files, replayStore: "replay" });
 */
export async function admitFile(path: string, options: AdmitOptions): Promise<Admission & { faults: Finding[] }> {
  const file = option.required(option.text);
  const paths = { policy: file, trustBundle: file, key: file, replayStore: file, out: option.text };
  const rest = { evidence: option.required(option.listOf(option.text)), now: option.time, force: option.flag };
  requireOptions("admitFile", options, { ...paths, ...rest });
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
    now: () => options.now ?? Date.now(),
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
