// The evidence, policies and requests that were sent with receipts, and which of them each admission rests on.
import { type Finding, type Kind, sameJson } from "@crossfoot/core";
import type { Bundle, EvidenceFile } from "@crossfoot/core/verify";
import type { SignedEvidence } from "../../admit/gates/evidence.js";
import { type Money, formatMoney } from "../../admit/gates/limits.js";
import { digestOf, profileHashOf, sha256Hex } from "../../check/canonical/digest.js";
import { listRepeatedNames, type UncheckedAdmission } from "../../check/decision.js";
import { evidenceClaimsKind, policyInputKind } from "../../check/enforceable.js";
import { admissionRequestKind } from "../../check/kinds/messages.js";
import { citedFile } from "../../check/rules/jobs.js";
import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims, Policy } from "../../check/schema/index.js";
import { blameEntry, type Entry, readEntries, type SignedFile } from "./files.js";

/** As much of what an admission rests on as is among the files. */
export interface Sources {
  request: AdmissionRequest | undefined;
  policy: Policy | undefined;
  /** The signed evidence that the receipt cites, sent or not. Evidence that was taken unsigned neither grants nor limits. */
  cited: AdmissionReceipt["evidence"];
  /** Those of them that were sent, each with its place in the receipt. */
  signed: (SignedEvidence & { pointer: string })[];
}

interface Candidate<T> {
  entry: Entry;
  /** A further record in its file, which nothing vouches for. */
  second: Entry | undefined;
  role: string;
  digest: string;
  /** What must agree beside its id: a policy's version, or a request's actor. */
  qualifier: unknown;
  /** Undefined unless Crossfoot's verifier can read it. */
  value: T | undefined;
  /** Whether a receipt names it, and whether one also has its content. */
  isNamed?: boolean;
  isMatched?: boolean;
}

/** By id or, for evidence, by digest. */
type Index<T> = Map<unknown, Candidate<T>[]>;

const MISMATCHES: Readonly<Record<string, string>> = {
  policy: "receipts cite a policy with this id and version, but with other content",
  "admission request": "a receipt answers a request with this id, but with other content",
};

export class CitedFiles {
  private readonly evidence: Index<EvidenceClaims> = new Map();
  private readonly policies: Index<Policy> = new Map();
  private readonly requests: Index<AdmissionRequest> = new Map();

  static async read(all: readonly EvidenceFile[], signedFiles: readonly SignedFile[]): Promise<CitedFiles> {
    const [files, signed] = [new CitedFiles(), new Set(signedFiles.map(({ file }) => file))];
    for (const file of all) {
      const { rules, policy_id, policy_version, evidence_refs, actor, request_id, evidence_type } = file.first ?? {};
      if ([rules, evidence_refs, evidence_type].every((mark) => mark === undefined) && !signed.has(file)) continue;
      const [entry, second] = await readEntries(file, 2);
      if (!entry) continue;
      const digest = digestOf(entry.value ?? null).value;
      const add = <T>(index: Index<T>, keys: unknown[], role: string, kind: Kind<T>, qualifier?: unknown): void => {
        const value = kind.check(entry.value).ok ? (entry.value as T) : undefined;
        const candidate = { entry, second, role, digest, qualifier, value, isNamed: signed.has(file) };
        for (const key of keys) index.set(key, [...(index.get(key) ?? []), candidate]);
      };
      if (rules !== undefined) add(files.policies, [policy_id], "policy", policyInputKind, policy_version);
      else if (evidence_refs === undefined)
        add(files.evidence, [sha256Hex(file.bytes), digest], "evidence", evidenceClaimsKind);
      else add(files.requests, [request_id], "admission request", admissionRequestKind, actor);
    }
    return files;
  }

  /** What was sent of a receipt's sources. It notes which files the receipt names. */
  resolve(receipt: AdmissionReceipt): Sources {
    const { policy, request, subject, evidence } = receipt;
    const [cited, signed]: [Sources["cited"], Sources["signed"]] = [[], []];
    for (const [index, item] of evidence.entries()) {
      const { uri, digest, verification } = item;
      const claims = match(this.evidence.get(digest.value), undefined, () => true);
      if (verification.method === "digest" || verification.method === "gateway") continue;
      cited.push(item);
      if (claims) signed.push({ uri, digest: digest.value, claims, pointer: `/evidence/${index}` });
    }
    const snapshot = policy.policy_snapshot?.digest.value;
    const named = match(
      this.policies.get(policy.policy_id),
      policy.policy_version,
      ({ digest }) => (snapshot ?? digest) === digest,
    );
    const asked = match(
      this.requests.get(request.request_id),
      subject.actor,
      ({ value }) => !!value && answersRequest(receipt, value),
    );
    return { request: asked, policy: snapshot === undefined ? undefined : named, cited, signed };
  }

  /**
   * The files that some receipt named, and the faults of those whose content no receipt has. A proxy leaves a policy
   * in its log's folder for each edit of its limits, whether or not a call was made under it: those are `spare`.
   */
  conclude(logFolders: ReadonlySet<string>): { roles: Bundle["files"]; spare: Bundle["files"]; findings: Finding[] } {
    const indexes: Index<unknown>[] = [this.evidence, this.policies, this.requests];
    const all = [...new Set(indexes.flatMap((index) => [...index.values()].flat()))];
    const named = all.filter(({ isNamed }) => isNamed);
    const findings = named.flatMap(({ entry, second, role, isMatched }) => {
      const surplus = second && `receipts cite this file's ${role}, and nothing vouches for its other records`;
      const message = surplus ?? (isMatched ? undefined : MISMATCHES[role]);
      return message === undefined ? [] : blameEntry(second ?? entry, citedFile, { pointer: "", message });
    });
    const spare = all
      .filter(
        ({ isNamed, second, entry: { file } }) =>
          !isNamed && !second && file.kind === policyInputKind.id && logFolders.has(file.folder),
      )
      .map(({ entry }) => ({ path: entry.file.path, role: "policy that no receipt cites, not used" }));
    return { roles: named.map(({ entry, role }) => ({ path: entry.file.path, role })), spare, findings };
  }
}

function match<T>(
  candidates: Candidate<T>[] | undefined,
  qualifier: unknown,
  fits: (candidate: Candidate<T>) => boolean,
): T | undefined {
  let value: T | undefined;
  for (const candidate of candidates ?? []) {
    if (candidate.qualifier !== qualifier) continue;
    candidate.isNamed = true;
    if (!fits(candidate)) continue;
    candidate.isMatched = true;
    value ??= candidate.value;
  }
  return value;
}

/** Compares all that a receipt repeats of its request. */
function answersRequest(receipt: AdmissionReceipt, request: AdmissionRequest): boolean {
  const { request: said, attenuation, decision, evidence } = receipt;
  const { input_hash, target, constraints } = request;
  const resource = (receipt as UncheckedAdmission).request?.target_resource ?? target.resource;
  if (resource !== target.resource || listRepeatedNames(receipt, request).some((one) => one.said !== one.asked))
    return false;
  if (decision.outcome === "deny") return true;
  const spell = (money: unknown): unknown[] => (money ? [(money as Money).currency, formatMoney(money as Money)] : []);
  const listDigests = (items: readonly { digest: { value: string } }[]): string[] =>
    items.map(({ digest }) => digest.value).sort();
  return (
    sameJson(spell(said.constraints?.max_amount), spell(constraints?.max_amount)) &&
    sameJson(listDigests(evidence), listDigests(request.evidence_refs)) &&
    (!attenuation || [input_hash, profileHashOf(request)].includes(attenuation.original_request_hash))
  );
}
