import { isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { dig, isGiven, isOneOf, isText, isTextList, mustBe, mustBeOneOf, mustBeText } from "../../check/values.js";
import type { Fault } from "../fault.js";
import type { CorpusCase } from "./case.js";

const ROLES = ["positive", "negative"];
const SHARED = ["pair_id", "mutation_axis", "stable_fields", "mutated_fields"];
/** These differ between any two fixtures, so a pair cannot claim to keep them. */
const NEVER_STABLE = [
  "request_id",
  "transaction_id",
  "input_hash",
  "receipt_id",
  "proof.signature_ref",
  "evidence_refs.uri",
  "evidence_refs.digest",
  "correlation.mcp_session_id",
  "correlation.mcp_request_id",
];

/** Faults of the cases' ids and of their pairs; the first for each case. */
export function pairingFaults(cases: readonly CorpusCase[]): Fault[] {
  const faults: Fault[] = [];
  const byId = new Map<string, CorpusCase>();
  const pairSizes = new Map<unknown, number>();
  for (const one of cases.filter(({ file }) => file.object)) {
    const { case_id: id, pairing } = one.fields;
    const twin = byId.get(one.id);
    if (!isText(id)) faults.push(...one.malformed(mustBeText("/case_id", id)));
    else if (twin) faults.push(...one.malformed(mustBe("/case_id", id, `unique, but ${twin.file.path} has it too`)));
    else {
      byId.set(id, one);
      const pair = dig(pairing, "pair_id");
      pairSizes.set(pair, (pairSizes.get(pair) ?? 0) + 1);
    }
  }
  for (const one of byId.values()) {
    const { pairing, category } = one.fields;
    if (!isGiven(pairing)) continue;
    const remark = isObject(pairing)
      ? (ownFault(pairing, category) ?? partnerFault(one.id, pairing, byId) ?? sizeFault(pairing, pairSizes))
      : mustBe("/pairing", pairing, "an object");
    if (remark) faults.push(...one.malformed(remark));
  }
  return faults;
}

function ownFault(pairing: JsonObject, category: unknown): Remark | undefined {
  const unnamed = ["pair_id", "paired_case_id", "mutation_axis"].find((field) => !isText(pairing[field]));
  if (unnamed) return mustBeText(`/pairing/${unnamed}`, pairing[unnamed]);
  if (!isOneOf(category, ROLES)) return mustBe("/category", category, "positive or negative in a paired case");
  if (pairing.role !== category) return mustBeOneOf("/pairing/role", pairing.role, [category]);
  const { stable_fields: stable, mutated_fields: mutated } = pairing;
  const wanted = "a non-empty array of different field names";
  if (!isFieldSet(stable)) return mustBe("/pairing/stable_fields", stable, wanted);
  if (!isFieldSet(mutated)) return mustBe("/pairing/mutated_fields", mutated, wanted);
  const changing = new Set([...mutated, ...NEVER_STABLE]);
  const index = stable.findIndex((field) => changing.has(field));
  if (index < 0) return undefined;
  const why = isOneOf(stable[index], mutated) ? "is also in mutated_fields" : "differs between any two fixtures";
  return { pointer: `/pairing/stable_fields/${index}`, message: `${show(stable[index])} ${why}, so it is not stable` };
}

function partnerFault(id: string, pairing: JsonObject, byId: ReadonlyMap<unknown, CorpusCase>): Remark | undefined {
  const { paired_case_id: partnerId } = pairing;
  const partner = partnerId === id ? undefined : byId.get(partnerId)?.fields.pairing;
  if (!isObject(partner) || partner.paired_case_id !== id) {
    return mustBe("/pairing/paired_case_id", partnerId, "another case, whose pairing names this one");
  }
  if (partner.role === pairing.role)
    return mustBe("/pairing/role", pairing.role, `the opposite of ${show(partnerId)}'s`);
  const field = SHARED.find((name) => !sameValue(pairing[name], partner[name]));
  return field === undefined ? undefined : mustBe(`/pairing/${field}`, pairing[field], `as in ${show(partnerId)}`);
}

function sizeFault({ pair_id: pair }: JsonObject, sizes: ReadonlyMap<unknown, number>): Remark | undefined {
  const size = sizes.get(pair) ?? 0;
  return size === 2 ? undefined : mustBe("/pairing/pair_id", pair, `shared by two cases, not ${size}`);
}

function isFieldSet(value: unknown): value is readonly string[] {
  return isTextList(value) && value.length > 0 && new Set(value).size === value.length;
}
