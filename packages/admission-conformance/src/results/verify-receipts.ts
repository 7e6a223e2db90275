import { countOf, type Finding, hasErrors } from "@crossfoot/core";
import { type Bundle, type EvidenceFile, TRUSTED_KEY, type VerifyContext } from "@crossfoot/core/verify";
import { formatDecimal, amountOf } from "../check/money.js";
import { primaryReasonCode } from "../check/reason-codes.js";
import { beyondEvidence, brokenLink, overBudget, repeatedExecution } from "../check/rules/receipts.js";
import { dig } from "../check/values.js";
import { excessesAmong } from "./beyond-evidence.js";
import { type Chain, chainsOf, isSpent } from "./chains.js";
import { drawReceipts } from "./charts.js";
import { citedAmong } from "./cited.js";
import { collect, type Collection } from "./collect.js";
import { grouped } from "./entries.js";
import { type Grounded, groundedAmong } from "./grounds.js";
import { type Keyring, keyringOf } from "./keyring.js";
import { type AuditCounts, type ReceiptTotals, summarizeReceipts } from "./summary.js";
import { totalsOf } from "./totals.js";

export interface VerifiedReceipts {
  bundle: Bundle;
  totals: ReceiptTotals;
  collection: Collection;
  signatures: "verified" | "failed" | "not checked";
}

/** What true receipts can show to have gone wrong. Any other error refutes the receipts themselves. */
const BREACHES = new Map([
  [overBudget.id, "a budget was exceeded"],
  [repeatedExecution.id, "a request was admitted or executed twice"],
  [beyondEvidence.id, "an admission went beyond its evidence or policy"],
  [brokenLink.id, "an execution did not keep to its admission"],
]);

const NO_PROOF_OF_ALL = "Receipts cannot show that none was left out, except where a budget's uses are numbered.";

/**
 * The one verifier of receipts. All those among `files` are one bundle, since a budget can span folders. With the scope
 * `pair`, the files are one execution and its admission, and the rest of the record is not asked for.
 */
export async function verifyReceipts(
  files: readonly EvidenceFile[],
  { trusted, now }: VerifyContext,
  scope: "record" | "pair" = "record",
): Promise<VerifiedReceipts | undefined> {
  const collection = await collect(files);
  if (collection.admissions.length + collection.executions.length + collection.findings.length === 0) return undefined;
  const readersKeys = await keyringOf(trusted, now);
  // A reader who gives a bare key means to use no other, so the sender's bundle must not stand in for theirs.
  const sendersKeys = await keyringOf(files, now);
  const keyring = readersKeys ?? (trusted.some(({ first }) => first?.kty !== undefined) ? undefined : sendersKeys);
  const forgeries = keyring ? [...keyring.findings, ...(await signatureFindings(collection, keyring))] : [];
  const { chains, findings: links } = chainsOf(collection, scope === "pair");
  const cited = await citedAmong(files, collection);
  const admitted = groundedAmong(chains, cited);
  const [excesses, spending] = [excessesAmong(admitted), totalsOf(admitted)];
  const findings = [collection.findings, forgeries, links, cited.findings, excesses.findings, spending.findings].flat();
  const totals = {
    counts: countChains(chains),
    budgets: scope === "pair" ? [] : spending.budgets,
    denials: countDenials(chains),
    amounts: listAmounts(admitted),
  };

  const lackingKeys = keyring
    ? [...[...keyring.missing].map((name) => `the public key ${name}`), ...(readersKeys ? [] : [TRUSTED_KEY])]
    : ["the verifier's trust bundle and its public keys, got from their owner"];
  const gaps = scope === "pair" ? [] : spending.lacking;
  const { open } = totals.counts;
  const outcomes = open > 0 ? [`the post-execution receipts of ${countOf(open, "admission")}`] : [];
  const lacking = [...lackingKeys, ...outcomes, ...excesses.lacking, ...gaps];
  const checked = [
    keyring?.missing.size === 0 && "every signature",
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
  const assessment = {
    isAuthentic: lackingKeys.length === 0,
    hasGaps: gaps.length > 0,
    breaches: [...new Set(findings.flatMap(({ rule }) => BREACHES.get(rule) ?? []))],
    lacking,
    doubts: [],
  };
  const result = {
    summary: summarizeReceipts(totals, assessment),
    charts: () => drawReceipts(totals, assessment.hasGaps),
    // A breach is an error on a receipt too, and must not hide the figures that show it.
    restsOn: cited.files.map(({ path }) => path),
  };
  const bundle: Bundle = {
    title: `VATE receipts of ${countOf(chains.length, "decision")}`,
    files: [...collection.files, ...cited.files, ...(keyring?.files ?? []), ...setAside],
    findings,
    checked: checked.filter((phrase) => phrase !== false),
    lacking,
    caveats: [NO_PROOF_OF_ALL, ...takenOnTrust(admitted)],
    ...(findings.every(({ rule }) => BREACHES.has(rule)) && { result }),
  };
  const allVerified = assessment.isAuthentic && collection.findings.length === 0;
  const signatures = hasErrors(forgeries) ? "failed" : allVerified ? "verified" : "not checked";
  return { bundle, totals, collection, signatures };
}

function countChains(chains: readonly Chain[]): AuditCounts {
  const count = (state: Chain["state"]): number => chains.filter((chain) => chain.state === state).length;
  return {
    executed: count("executed"),
    notAdmitted: count("not admitted"),
    calledOff: count("called off"),
    open: count("open"),
  };
}

function countDenials(chains: readonly Chain[]): ReceiptTotals["denials"] {
  const decisions = chains
    .filter(({ state }) => state === "not admitted")
    .map(({ admission }) => admission.value.decision);
  const byReason = grouped(decisions, ({ outcome, reason_codes: codes }) =>
    outcome === "attenuate" ? "NEW_PERMIT_REQUIRED" : (primaryReasonCode(codes) ?? "no reason given"),
  );
  return [...byReason].map(([reason, { length: count }]) => ({ reason, count })).sort((a, b) => b.count - a.count);
}

function listAmounts(admitted: readonly Grounded[]): ReceiptTotals["amounts"] {
  return admitted.filter(isSpent).flatMap(({ granted }) => {
    const money = granted.constraints?.max_amount;
    const amount = amountOf(money);
    return amount ? { currency: String(dig(money, "currency")), value: formatDecimal(amount) } : [];
  });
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
