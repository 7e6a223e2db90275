import { SEED } from "@crossfoot/testing";
import type { Contract, Identity, Reputation, Verification } from "../src/index.js";
import { contract, identity, reputation, verification } from "./records.js";

export const NOW = Date.parse("2026-01-01T00:00:00Z");
const HOUR = 3_600_000;
const RISKS = ["low", "medium", "high", "critical"] as const;

export function randomNumbers(seed: number) {
  let state = SEED + seed * 7919;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** The same JSON with the keys of every object in reverse. */
export function reordered<T>(value: T): T {
  if (Array.isArray(value)) return value.map(reordered) as T;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, reordered(member)]);
  return Object.fromEntries(entries.reverse());
}

export function hoursIn(hours: number, zone = 0): string {
  const local = new Date(Date.UTC(2025, 0, 1) + (hours + zone) * HOUR).toISOString().slice(0, 19);
  return zone === 0 ? `${local}Z` : `${local}+0${zone}:00`;
}

export function contractNumber(index: number, changes: Partial<Contract> = {}): Contract {
  return structuredClone({
    ...contract,
    contract_id: `ctr_${String(index).padStart(12, "0")}`,
    declared_at: hoursIn(index, index % 9),
    validity_window: { starts_at: hoursIn(index), expires_at: hoursIn(index + 2) },
    ...changes,
  });
}

export function verificationNumber(index: number, changes: Partial<Verification> = {}): Verification {
  const id = String(index).padStart(12, "0");
  const own = { verification_id: `ver_${id}`, contract_id: `ctr_${id}`, verified_at: hoursIn(index + 3) };
  return structuredClone({ ...verification, ...own, ...changes });
}

/** An honest ledger of three agents, with mishaps owned up to. Contract `n` is of agent `n % 3`. */
export function honestLedger(count: number, random: () => number) {
  const agents = ["ash", "birch", "cedar"];
  const identities: Identity[] = agents.flatMap((agent_id) =>
    ["1.4.0", "2.0.0"].map((version) => ({ ...identity, agent_id, version })),
  );
  const contracts: Contract[] = [];
  const verifications: Verification[] = [];
  for (let index = 0; index < count; index++) {
    const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
    const who = { agent_id: agents[index % 3]!, agent_version: pick(["1.3.0", "1.4.0", "2.0.0"]) };
    const [declared_risk, realized_risk] = [pick(RISKS), pick(RISKS)];
    const parent_contract_id = index > 0 && random() < 0.3 ? pick(contracts).contract_id : null;
    const risk_classification = { level: "read", category: declared_risk } as const;
    contracts.push(contractNumber(index, { ...who, risk_classification, parent_contract_id }));
    const late = random() < 0.2;
    verifications.push(
      verificationNumber(index, {
        ...who,
        risk_accuracy: { declared_risk, realized_risk, accurate: declared_risk === realized_risk },
        within_contract_bounds: !late,
        execution_time_ms: late ? 2 * HOUR + 1 : pick([0, 900, 2 * HOUR]),
      }),
    );
  }
  const reputations = agents.map((agent_id): Reputation => {
    const own = verifications.filter((one) => one.agent_id === agent_id);
    const share = (holds: (one: Verification) => unknown) => Number((own.filter(holds).length / own.length).toFixed(2));
    return {
      ...reputation,
      agent_id,
      total_verifications: own.length,
      risk_classification_integrity: share((one) => one.risk_accuracy.accurate),
      execution_discipline_index: share((one) => one.within_contract_bounds),
      verification_window: { from: hoursIn(0), to: hoursIn(count + 3) },
      computed_at: hoursIn(count + 4),
    };
  });
  return { identities, contracts, verifications, reputations };
}
