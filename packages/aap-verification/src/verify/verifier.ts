import { countOf, type CrossFinding, show } from "@crossfoot/core";
import type { Bundle, Verifier } from "@crossfoot/core/verify";
import type { Agent } from "../ledger/entries.js";
import { TrackRecord } from "../ledger/period.js";
import { contractReference } from "../rules/contract-reference.js";
import { notRecomputable, reputationCount, reputationFigure } from "../rules/ledger.js";
import { missingHistory } from "../rules/track-record.js";
import { type Audited, auditFiles, isWholeLedger, placeFindings } from "./records.js";
import { checkReport, checkReputation, type Recipe } from "./reputations.js";
import { checkCheckpoints, checkExports, checkProofs, type Draft, keysFor } from "./signatures.js";
import { groupsOf, type Role, type Sorted, sortFiles } from "./sorting.js";

const RECOUNTED = [notRecomputable.id, reputationCount.id, reputationFigure.id];
const LIMITS =
  "A checkpoint shows that the ledger was not changed after it was signed. It does not show that the outcomes are true, or that the signer keeps no other ledger.";

/** AAP's part in `verify`: a ledger with its checkpoints, older exports, proofs and reputations. */
export const verifier: Verifier = {
  standard: "aap",
  async verify(files, context) {
    const [sent, trusted] = [sortFiles(files), sortFiles(context.trusted)];
    const whole = new Set<Sorted>();
    for (const file of sent) if (file.role === "records" && (await isWholeLedger(file))) whole.add(file);
    const allKeys = sent.filter(({ role }) => role === "public key");
    const bundles: Bundle[] = [];
    for (const group of groupsOf(sent, (file) => whole.has(file))) {
      bundles.push(await bundleOf(group, { trusted, allKeys, whole, now: context.now }));
    }
    return bundles;
  },
};

interface Surroundings {
  trusted: readonly Sorted[];
  allKeys: readonly Sorted[];
  whole: ReadonlySet<Sorted>;
  now: number;
}

async function bundleOf(group: readonly Sorted[], { trusted, allKeys, whole, now }: Surroundings): Promise<Bundle> {
  const having = (role: Role, files = group): Sorted[] => files.filter((file) => file.role === role);
  const records = having("records").sort((a, b) => b.bytes.length - a.bytes.length);
  const kept = records.length > 0 ? trusted.filter(({ role }) => role === "records" || role === "checkpoint") : [];
  const files = [...records, ...group.filter(({ role }) => role !== "records"), ...kept].map((file) => ({
    path: file.path,
    role: roleOf(file, whole),
  }));
  const draft: Draft = {
    title: "AAP evidence",
    files,
    findings: [],
    replaces: [contractReference.id],
    checked: [],
    lacking: [],
    caveats: [],
  };
  if (having("private key").length > 0)
    draft.caveats.push("The private key is among the files, so anyone who has them can sign.");

  const [notes, proofs] = [having("checkpoint", [...group, ...kept]), having("proof")];
  const keys = notes.length + proofs.length > 0 ? keysFor(draft, allKeys, trusted) : [];
  checkProofs(draft, proofs, keys);
  const superseded = checkExports(
    draft,
    records.filter((file) => whole.has(file)),
    having("records", kept),
  );
  const current = records.filter((file) => !superseded.has(file));
  const ledgers = current.filter((file) => whole.has(file) || isLines(file));
  const signed = checkCheckpoints(draft, ledgers, notes, keys);
  if (current.length === 0) {
    if (proofs.length === 0 || notes.length + having("reputation report").length > 0) draft.lacking.push("the ledger");
    return draft;
  }

  const inOrder = [...signed.keys(), ...current.filter((file) => !signed.has(file))];
  const order =
    [...signed.values()][0] ?? (ledgers.length === 1 && current.length === 1 && isLines(inOrder[0]) ? {} : undefined);
  const audited = await auditFiles(inOrder, order, now);
  describeAudit(draft, audited, audited.ends[signed.size - 1] ?? 0);
  const found = await withReputations(draft, audited, having("reputation report"));
  for (const finding of await placeFindings(inOrder, found)) draft.findings.push(finding);
  return { ...draft, lacking: [...new Set(draft.lacking)], caveats: [...new Set(draft.caveats)] };
}

function isLines(file: Sorted | undefined): boolean {
  return file !== undefined && /\.(jsonl|ndjson)$/i.test(file.name);
}

function roleOf(file: Sorted, whole: ReadonlySet<Sorted>): string {
  if (file.role !== "records") return file.role;
  return whole.has(file) ? "ledger" : file.kind === "aap-reputation" ? "reputation" : "AAP records";
}

/** The first `signedRecords` records are in files that have a checkpoint. */
function describeAudit(draft: Draft, { ledger, totals }: Audited, signedRecords: number): void {
  const { contracts, verifications, uncheckedLinks, recomputedDeltas = 0 } = totals;
  const [agent, second] = ledger.agents.keys();
  if (agent !== undefined)
    draft.title = `AAP records of ${second === undefined ? show(agent) : countOf(ledger.agents.size, "agent")}`;
  if (contracts + verifications === 0) {
    draft.lacking.push("the ledger");
    return;
  }
  const judged = ledger.verifications.firsts.filter(({ ours }) => ours?.isJudgedByUs).length;
  const unsigned = [ledger.contracts, ledger.verifications].some(({ firsts }) =>
    firsts.some(({ record }) => record >= signedRecords),
  );
  if (contracts > 0 && verifications > 0)
    draft.checked.push(`${countOf(verifications, "verification")} against ${countOf(contracts, "contract")}`);
  if (judged > 0) draft.checked.push(`the status and deviation of ${countOf(judged, "verification")}`);
  if (recomputedDeltas > 0) draft.checked.push(`the calibration_delta of ${countOf(recomputedDeltas, "verification")}`);
  if (uncheckedLinks > 0) draft.lacking.push("the contracts");
  if (judged < verifications)
    draft.lacking.push(`the method behind the figures of ${countOf(verifications - judged, "verification")}`);
  if (unsigned)
    draft.lacking.push(
      signedRecords > 0
        ? "a checkpoint that covers the records outside the ledger"
        : "a signed checkpoint of the ledger",
    );
  if (recomputedDeltas < judged) {
    draft.caveats.push(
      `calibration_delta was not recomputed for ${countOf(judged - recomputedDeltas, "verification")}, whose history is unknown.`,
    );
  }
  if (signedRecords > 0) draft.caveats.push(LIMITS);
}

/** The audit's findings, with those on each reputation that could be recomputed in full replaced. */
async function withReputations(
  draft: Draft,
  { ledger, findings }: Audited,
  reports: readonly Sorted[],
): Promise<CrossFinding[]> {
  if (findings.some(({ rule }) => rule === missingHistory.id))
    draft.lacking.push("the earlier calls that its verifications count");
  if (ledger.contracts.firsts.length === 0) return findings;
  const recipes: Recipe[] = [];
  for (const report of reports)
    recipes.push(...[await checkReport(draft, report, ledger)].filter((one) => one !== undefined));
  const tracks = new Map<Agent, TrackRecord>();
  const rescored = new Map(
    ledger.reputations.firsts.map((entry) => {
      const track = tracks.get(entry.agent) ?? new TrackRecord(ledger, entry.agent);
      tracks.set(entry.agent, track);
      return [entry.record, checkReputation(draft, entry, track, recipes)];
    }),
  );
  const isReplaced = ({ record = -1, rule }: CrossFinding): boolean =>
    RECOUNTED.includes(rule) && rescored.get(record) !== undefined;
  return [
    ...findings.filter((finding) => !isReplaced(finding)),
    ...[...rescored.values()].flatMap((found) => found ?? []),
  ];
}
