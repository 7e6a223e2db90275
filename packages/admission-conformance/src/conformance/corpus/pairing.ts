// Two cases that differ in one respect form a pair, and each must describe it as the other does.
import { type Remark, sameJson, show } from "@crossfoot/core";
import type { Pairing } from "../../check/schema/index.js";
import { isGiven, mustBe, mustBeOneOf, readShape, type Unchecked } from "../../check/values.js";
import { pairingShape } from "../../generated/shapes.js";
import type { Fault } from "../faults.js";
import type { CorpusCase } from "./case.js";

const SHARED = ["pair_id", "mutation_axis", "stable_fields", "mutated_fields"] as const;
/** These differ between any two fixtures, so a pair cannot claim to keep them. */
const NEVER_STABLE = [
  ...["request_id", "transaction_id", "input_hash", "receipt_id", "proof.signature_ref"],
  ...["evidence_refs.uri", "evidence_refs.digest", "correlation.mcp_session_id", "correlation.mcp_request_id"],
];

/** Faults of the cases' ids and of their pairs; the first for each case. */
export function checkPairs(cases: readonly CorpusCase[]): Fault[] {
  const byId = new Map(cases.toReversed().map((one) => [one.id, one]));
  const readPairing = (one: CorpusCase | undefined): Unchecked<Pairing> | undefined =>
    one?.file.object?.pairing ?? undefined;
  const pairSizes = new Map<unknown, number>();
  for (const one of byId.values()) {
    const pair = readPairing(one)?.pair_id;
    pairSizes.set(pair, (pairSizes.get(pair) ?? 0) + 1);
  }
  return cases.flatMap((one) => {
    const first = byId.get(one.id) ?? one;
    if (first !== one) return one.blame(mustBe("/case_id", one.id, `unique, but ${first.file.path} has it too`));
    if (one.faults.length > 0 || !isGiven(one.definition.pairing)) return [];
    const { value: pairing, faults } = readShape(pairingShape, one.definition.pairing, "/pairing");
    if (!pairing) return one.blame(faults[0]);
    const partner = pairing.paired_case_id === one.id ? undefined : readPairing(byId.get(pairing.paired_case_id));
    const size = pairSizes.get(pairing.pair_id) ?? 0;
    return one.blame(
      checkOwnSide(pairing, one.definition.category ?? "") ??
        checkPartner(one.id, pairing, partner) ??
        (size !== 2 && mustBe("/pairing/pair_id", pairing.pair_id, `shared by two cases, not ${size}`)),
    );
  });
}

function checkOwnSide(
  { role, stable_fields: stable, mutated_fields: mutated }: Pairing,
  category: string,
): Remark | undefined {
  if (category === "linkage") return mustBe("/category", category, "positive or negative in a paired case");
  if (role !== category) return mustBeOneOf("/pairing/role", role, [category]);
  const changing = new Set([...mutated, ...NEVER_STABLE]);
  const field = stable.find((name) => changing.has(name));
  if (field === undefined) return undefined;
  const why = mutated.includes(field) ? "is also in mutated_fields" : "differs between any two fixtures";
  const pointer = `/pairing/stable_fields/${stable.indexOf(field)}`;
  return { pointer, message: `${show(field)} ${why}, so it is not stable` };
}

function checkPartner(id: string, pairing: Pairing, partner: Unchecked<Pairing> | undefined): Remark | undefined {
  const { paired_case_id: partnerId, role } = pairing;
  if (partner?.paired_case_id !== id)
    return mustBe("/pairing/paired_case_id", partnerId, "another case, whose pairing names this one");
  if (partner.role === role) return mustBe("/pairing/role", role, `the opposite of ${show(partnerId)}'s`);
  const field = SHARED.find((name) => !sameJson(pairing[name], partner[name]));
  return field && mustBe(`/pairing/${field}`, pairing[field], `as in ${show(partnerId)}`);
}
