import type { Finding } from "@crossfoot/core";
import { AtomicFile, refuseToOverwrite } from "@crossfoot/core/node";
import { indentedJson } from "../canonical/stringify.js";
import { policyKind, requireReliable } from "../verifier/inputs.js";
import type { Admission } from "../verifier/types.js";
import { createVerifier } from "../verifier/verifier.js";
import { evidenceFiles, listEvidence, proofPaths } from "./evidence-files.js";
import { readExactRecord } from "./exact-record.js";
import { publicKeyPath, readJwk, readTrust } from "./key-files.js";
import { folderReplayStore } from "./replay-folder.js";

/** All but `now` are paths. */
export interface AdmitOptions {
  policy: string;
  trustBundle: string;
  /** Files of evidence, or folders of them. */
  evidence: readonly string[];
  /** The private key that signs the receipt. */
  key: string;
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
 * @throws InputError, with the request not used up, if a file that the decision needs is unusable.
 * @example
 * const files = { policy: "policy.json", trustBundle: "trust.json", evidence: ["evidence"], key: "shop.private.jwk" };
 * const { shouldExecute, effectiveRequest } = await admitFile("request.json", { ...files, replayStore: "replay" });
 */
export async function admitFile(path: string, options: AdmitOptions): Promise<Admission & { faults: Finding[] }> {
  const { evidence, out } = options;
  const request = await readExactRecord(path);
  const { value: policy } = await readExactRecord(options.policy, policyKind);
  requireReliable(policyKind, policy, options.policy);
  const trust = await readTrust(options.trustBundle);
  if (out !== undefined) {
    const publicKeys = trust.trustBundle.issuers.map((anchor) => publicKeyPath(options.trustBundle, anchor));
    const cited = listEvidence(evidence).flatMap((file) => [file, ...proofPaths(file)]);
    refuseToOverwrite(out, [path, options.policy, options.trustBundle, options.key, ...publicKeys, ...cited]);
  }
  const verifier = await createVerifier({
    policy,
    ...trust,
    signingKey: await readJwk(options.key),
    evidence: evidenceFiles(evidence),
    replayStore: folderReplayStore(options.replayStore),
    now: () => options.now ?? Date.now(),
  });
  // Opened first: deciding uses the request up, so its receipt must have somewhere to go.
  const file = out === undefined ? undefined : new AtomicFile(out);
  try {
    const admission = await verifier.admit(request.json);
    file?.write(indentedJson(admission.receipt));
    file?.commit();
    return { ...admission, faults: request.faults };
  } finally {
    file?.discard();
  }
}
