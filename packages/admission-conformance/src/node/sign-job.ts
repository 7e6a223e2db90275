import { amendError } from "@crossfoot/core";
import { type OutputOptions, refuseToOverwrite, refuseToReplace, writeFileAtomic } from "@crossfoot/core/node";
import { type Digest, digestOfBytes } from "../check/canonical/digest.js";
import { checkSignable, signEvidence } from "../wire/sign.js";
import { readEvidence } from "./evidence-files.js";
import { readJwk } from "./key-files.js";

/**
 * Signs pieces of evidence or post-execution receipts, each into `FILE.jws`, and gives the digests to cite.
 *
 * @throws InputError, with nothing written, if no verifier could accept one of them, or one has a signature and
 * `force` is not set.
 * @example
 * const [{ digest }] = await signFiles(["evidence/authority.json"], "keys/wallet.private.jwk");
 */
export async function signFiles(
  paths: readonly string[],
  keyPath: string,
  options: OutputOptions = {},
): Promise<{ proofPath: string; digest: Digest }[]> {
  const key = await readJwk(keyPath);
  const files = paths.map((path) => {
    const [{ content }, proofPath] = [readEvidence(path), `${path}.jws`];
    checkSignable(content, path);
    refuseToOverwrite(proofPath, [keyPath, path]);
    refuseToReplace([proofPath], options);
    return { content, proofPath };
  });
  const done: string[] = [];
  try {
    for (const { content, proofPath } of files) {
      writeFileAtomic(proofPath, `${await signEvidence(content, key)}\n`);
      done.push(`wrote ${proofPath}`);
    }
  } catch (error) {
    throw amendError(error, { done });
  }
  return files.map(({ content, proofPath }) => ({ proofPath, digest: digestOfBytes(content) }));
}
