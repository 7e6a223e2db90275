import { countOf, type Finding } from "@crossfoot/core";
import { type Bundle, type EvidenceFile, TRUSTED_KEY, type VerifyContext } from "@crossfoot/core/verify";
import { excessesAmong } from "./beyond-evidence.js";
import { type Chain, chainsOf } from "./chains.js";
import { citedAmong } from "./cited.js";
import { collect, type Collection } from "./collect.js";
import { type Grounded, groundedAmong } from "./grounds.js";
import { type Keyring, keyringOf } from "./keyring.js";
import { type BudgetTotal, totalsOf } from "./totals.js";

/** How many admission receipts there are of each sort. */
export interface AuditCounts {
  executed: number;
  /** Denied, or held for a permit. */
  notAdmitted: number;
  /** Admitted, and then stopped by the verifier before they started. */
  calledOff: number;
  /** Admitted, with no post-execution receipt: still running, killed, or not reported. */
  open: number;
}

export interface ReceiptsBundle {
  bundle: Bundle;
  counts: AuditCounts;
  budgets: BudgetTotal[];
  /** Whether every signature had a key to be checked with. */
  hasKeys: boolean;
}

const NO_PROOF_OF_ALL = "Receipts cannot show that none was left out, except where a budget's uses are numbered.";

/** All the receipts among `files` as one bundle, since a budget can span folders. Undefined if there is no receipt. */
export async function verifyReceipts(
  files: readonly EvidenceFile[],
  { trusted, now }: VerifyContext,
): Promise<ReceiptsBundle | undefined> {
  const collection = await collect(files);
  if (collection.admissions.length + collection.executions.length + collection.findings.length === 0) return undefined;
  const readersKeys = await keyringOf(trusted, now);
  // A reader who gives a bare key means to use no other, so the sender's bundle must not stand in for theirs.
  const sendersKeys = await keyringOf(files, now);
  const keyring = readersKeys ?? (trusted.some(({ first }) => first?.kty !== undefined) ? undefined : sendersKeys);
  const signatures = keyring ? await signatureFindings(collection, keyring) : [];
  const { chains, findings: links } = chainsOf(collection);
  const cited = await citedAmong(files, collection);
  const admitted = groundedAmong(chains, cited);
  const [excesses, totals] = [excessesAmong(admitted), totalsOf(admitted)];

  const count = (state: Chain["state"]): number => chains.filter((chain) => chain.state === state).length;
  const counts = {
    executed: count("executed"),
    notAdmitted: count("not admitted"),
    calledOff: count("called off"),
    open: count("open"),
  };
  const lacking = keyring
    ? [...keyring.missing].map((name) => `the public key ${name}`)
    : ["a trust bundle and its public keys"];
  const hasKeys = lacking.length === 0;
  if (counts.open > 0) lacking.push(`the post-execution receipts of ${countOf(counts.open, "admission")}`);
  const checked = [
    hasKeys && "every signature",
    collection.executions.length > 0 && "each execution against its admission",
    "that no request was admitted or executed twice",
    totals.budgets.length > 0 && `the totals of ${countOf(totals.budgets.length, "budget")}`,
    cited.files.length > 0 && "the digests of the cited files that were sent",
    admitted.some(({ signed, policy }) => signed.length > 0 || policy) &&
      "each admission against its evidence and policy, where those were sent",
  ];
  const setAside =
    keyring === sendersKeys
      ? []
      : (sendersKeys?.files ?? []).map(({ path, role }) => ({ path, role: `sender's ${role}, not used` }));
  const bundle: Bundle = {
    title: `VATE receipts of ${countOf(chains.length, "decision")}`,
    files: [...collection.files, ...cited.files, ...(keyring?.files ?? []), ...setAside],
    findings: [
      collection.findings,
      keyring?.findings ?? [],
      signatures,
      links,
      cited.findings,
      excesses.findings,
      totals.findings,
    ].flat(),
    checked: checked.filter((phrase) => phrase !== false),
    lacking: [...lacking, ...(keyring && !readersKeys ? [TRUSTED_KEY] : []), ...excesses.lacking, ...totals.lacking],
    caveats: [NO_PROOF_OF_ALL, ...takenOnTrust(admitted)],
  };
  return { bundle, counts, budgets: totals.budgets, hasKeys };
}

function takenOnTrust(admitted: readonly Grounded[]): string[] {
  const unsent = {
    evidence: admitted.filter(({ signed, cites }) => signed.length < cites.length).length,
    policy: admitted.filter(({ policy }) => !policy).length,
  };
  return Object.entries(unsent)
    .filter(([, count]) => count > 0)
    .map(
      ([what, count]) =>
        `The ${what} of ${countOf(count, "admission")} was not checked: it is not among the files, or is not in Crossfoot's format.`,
    );
}

async function signatureFindings({ admissions, executions, signed }: Collection, keyring: Keyring): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { value, place } of admissions)
    findings.push(...(await keyring.verify((keys) => keys.admission(value))).map(place));
  for (const { file, proof, place } of executions) {
    findings.push(...(await keyring.verify((keys) => keys.execution({ content: file.bytes, proof }))).map(place));
  }
  for (const { file, proof } of signed) {
    const faults = await keyring.verify((keys) => keys.evidence({ content: file.bytes, proof }));
    findings.push(...faults.map((fault) => ({ ...fault, file: file.path })));
  }
  return findings;
}
