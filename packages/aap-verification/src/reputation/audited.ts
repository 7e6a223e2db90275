import { countOf, type CrossCheck, didYouMean, type Finding, InputError, listOf, show } from "@crossfoot/core";
import { auditOf } from "../audit/ledger-audit.js";
import type { Order } from "../ledger/arrivals.js";
import type { Agent } from "../ledger/entries.js";
import { Ledger } from "../ledger/ledger.js";

const ERRORS_KEPT = 20;
const AGENTS_SHOWN = 10;

/** Audits records as they stream in, and scores them only if the contracts and verifications have no errors. */
export function audited<Report>(
  now: number,
  order: Order | undefined,
  score: (ledger: Ledger) => Report,
): CrossCheck & { onFinding: (finding: Finding) => void; report(): Report } {
  const ledger = new Ledger(order, now);
  const audit = auditOf(ledger, { now });
  const errors: Finding[] = [];
  let errorCount = 0;
  return {
    ...audit,
    *finish() {
      // Only errors matter here, and placing a warning costs a second reading.
      for (const finding of audit.finish()) if (spoilsScores(finding)) yield finding;
    },
    onFinding(finding) {
      if (spoilsScores(finding) && errorCount++ < ERRORS_KEPT) errors.push(finding);
    },
    report() {
      if (errorCount > 0) {
        const message = `the ledger has ${countOf(errorCount, "error")}, so no scores were computed`;
        throw new InputError(message, { findings: errors, hint: "`crossfoot aap audit` lists all that is wrong." });
      }
      if (ledger.contracts.firsts.length === 0 && ledger.verifications.firsts.length > 0) {
        throw new InputError("the scores need the contracts too, since only those hold the agent's confidence");
      }
      return score(ledger);
    },
  };
}

/** The scores rest on neither identities nor earlier reputations, and a wrong reputation is fixed by a new one. */
function spoilsScores({ severity, kind }: Finding): boolean {
  return severity === "error" && (kind === "aap-contract" || kind === "aap-verification" || kind === "unknown");
}

/** The named agent, or else the only one that has verifications. */
export function findAgent({ agents }: Ledger, id: string | undefined): Agent {
  if (id !== undefined) {
    const agent = agents.get(id);
    if (agent) return agent;
    throw new InputError(`no record is of the agent ${show(id)}${didYouMean(id, [...agents.keys()])}`, {
      reason: "not-found",
    });
  }
  const active = [...agents.values()].filter(({ verifications }) => verifications.length > 0);
  const [only, second] = active;
  if (!only) throw new InputError("the ledger has no verifications to score", { reason: "not-found" });
  if (!second) return only;
  const names = listOf(
    active.slice(0, AGENTS_SHOWN).map((agent) => show(agent.id)),
    "or",
  );
  throw new InputError(`the ledger has ${countOf(active.length, "agent")}; name one, such as ${names}`, {
    reason: "invalid-option",
  });
}
