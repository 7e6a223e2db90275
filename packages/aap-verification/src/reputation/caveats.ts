import { countOf } from "@crossfoot/core";
import { isOverdue } from "../audit/contracts.js";
import { type Agent, isRepeat } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import type { Call } from "../methods/method.js";

/** What the scores of `calls` leave out, as sentences. */
export function caveatsOn(
  ledger: Ledger,
  agent: Agent,
  calls: readonly Call[],
  { from, now }: { from: number; now: number },
): string[] {
  let overdue = 0;
  for (const contract of ledger.contracts.firsts) {
    if (contract.agent === agent && contract.expiresAt >= from && isOverdue(ledger, contract, now)) overdue++;
  }
  const lacking = (key: keyof Call): number => calls.filter((call) => call[key] === undefined).length;
  const someLacking = (key: keyof Call): number => (lacking(key) < calls.length ? lacking(key) : 0);
  const later = agent.verifications.filter(({ verifiedAt }) => verifiedAt > now).length;
  const counted = [
    [overdue, "contract", "expired unverified; the scores may be too kind"],
    [agent.verifications.filter(isRepeat).length, "verification", "left out, as only a contract's earliest counts"],
    [later, "verification", "left out, as dated after computed_at"],
    [lacking("credit"), "verification", "inconclusive, and so counted only for risk, discipline and time"],
    [someLacking("withinBounds"), "verification", "without within_contract_bounds, and so left out of discipline"],
    [someLacking("executionMs"), "verification", "without execution_time_ms, and so left out of both efficiencies"],
  ] as const;
  return [
    ...counted.filter(([count]) => count > 0).map(([count, noun, rest]) => `${countOf(count, noun)} ${rest}.`),
    ...(calls.length - lacking("credit") === 1 ? ["One call cannot vary, so its stability says nothing."] : []),
  ];
}
