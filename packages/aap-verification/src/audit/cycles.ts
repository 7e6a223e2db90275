import { countOf, type CrossFinding } from "@crossfoot/core";
import type { ContractEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { parentCycle } from "../rules/parent-cycle.js";
import { findingAt } from "./context.js";

const MEMBERS_SHOWN = 5;
const POINTER = "/parent_contract_id";

/** One finding for each cycle of parents. Each contract is stepped on once, however long the chains are. */
export function* cycleFindings({ contracts }: Ledger): Generator<CrossFinding, void> {
  const parentOf = ({ parentId, disputed }: ContractEntry): ContractEntry | undefined =>
    parentId === undefined || disputed ? undefined : contracts.get(parentId);
  const reachedFrom = new Map<ContractEntry, ContractEntry>();
  for (const start of contracts.firsts) {
    if (start.parentId === undefined) continue;
    const path: ContractEntry[] = [];
    let at: ContractEntry | undefined = start;
    for (; at?.parentId !== undefined && !reachedFrom.has(at); at = parentOf(at)) {
      reachedFrom.set(at, start);
      path.push(at);
    }
    const cycle = at && path.length > 0 && reachedFrom.get(at) === start ? path.slice(path.indexOf(at)) : [];
    // A contract that names itself is reported by its own check.
    if (cycle.length > 1) yield describe(cycle);
  }
}

/** The finding stands at the least id, so that the order of reading decides nothing. */
function describe(cycle: ContractEntry[]): CrossFinding {
  const least = cycle.reduce((a, b) => (b.id < a.id ? b : a));
  const at = cycle.indexOf(least);
  const ancestors = [...cycle.slice(at + 1), ...cycle.slice(0, at)];
  const shown = ancestors.slice(0, MEMBERS_SHOWN);
  const chain = [least.id, ...shown.map(({ id }) => id), ...(shown.length < ancestors.length ? ["…"] : []), least.id];
  const message = `the parents of ${countOf(cycle.length, "contract")} form a cycle: ${chain.join(" → ")}`;
  const others = shown.map(({ record }) => ({ record, pointer: POINTER, message: "in the same cycle" }));
  return findingAt(parentCycle, "aap-contract", least.record, { pointer: POINTER, message }, ...others);
}
