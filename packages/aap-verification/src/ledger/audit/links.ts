import { countOf, type CrossFinding, findingOf, listOf, show } from "@crossfoot/core";
import { duplicateId, identicalCopy, missingContract, uncheckedLinks } from "../../check/ledger-rules.js";
import type { Ledger } from "../ledger.js";
import { checkDeltas } from "./calibration-deltas.js";
import { type AuditContext, createFinding, type Unchecked } from "./context.js";
import { checkContracts, checkCycles } from "./contracts.js";
import { checkVerifications } from "./verifications.js";

/** Call it once all the records are in. */
export function startAudit(ledger: Ledger, now: number, partial = false): AuditContext {
  ledger.link();
  return {
    ledger,
    now,
    partial: partial || lacksEveryContract(ledger),
    unchecked: { contracts: 0, parents: 0, verifications: 0, versions: 0 },
    miscounted: new Set(),
    departed: new Set(),
    recomputed: { deltas: 0 },
  };
}

/** Checks every link between the identities, contracts and verifications. */
export function* checkLinks(context: AuditContext): Generator<CrossFinding, void> {
  yield* checkRepeatedIds(context.ledger);
  yield* checkVerifications(context);
  yield* checkCycles(context.ledger);
  yield* checkContracts(context);
  yield* checkDeltas(context);
}

export function lacksEveryContract({ kinds }: Ledger): boolean {
  return kinds.has("aap-verification") && !kinds.has("aap-contract");
}

export function countUnchecked({ contracts, parents, verifications, versions }: Unchecked): number {
  return contracts + parents + verifications + versions;
}

/** One finding for them all, since it is one mistake. */
export function reportAbsentContracts({ verifications: { firsts } }: Ledger): CrossFinding {
  const message = `the files hold ${countOf(firsts.length, "verification")} and no contract; add the contracts, or use --partial`;
  return createFinding(missingContract, "aap-verification", firsts[0]?.record ?? 0, {
    pointer: "/contract_id",
    message,
  });
}

export function reportUnchecked(unchecked: Unchecked): CrossFinding {
  const parts = [
    [unchecked.contracts, "from a verification to its contract"],
    [unchecked.verifications, "from an expired contract to its verification"],
    [unchecked.parents, "from a contract to its parent"],
    [unchecked.versions, "from a version to its identity"],
  ] as const;
  const details = listOf(parts.filter(([count]) => count > 0).map(([count, link]) => `${count} ${link}`));
  const total = countUnchecked(unchecked);
  const message = `the ledger is partial, and ${countOf(total, "link")} went unchecked${details && `: ${details}`}`;
  return findingOf(uncheckedLinks, "aap-verification", { pointer: "", message, actual: total });
}

/** Ids that came more than once. */
function* checkRepeatedIds(ledger: Ledger): Generator<CrossFinding, void> {
  const registers = [
    ["identity", "/version", ledger.identities],
    ["contract", "/contract_id", ledger.contracts],
    ["verification", "/verification_id", ledger.verifications],
    ["reputation", "/agent_id", ledger.reputations],
  ] as const;
  for (const [noun, pointer, { recurrences }] of registers) {
    for (const { id, record, earlier, identical } of recurrences) {
      const message = identical
        ? `this ${noun} is an identical copy of another, and counts once; two exports may overlap`
        : `${show(id)} also names a different ${noun}; one was changed afterwards, or the id was used again`;
      const other = { record: earlier, pointer, message: `the other ${noun}` };
      yield createFinding(identical ? identicalCopy : duplicateId, `aap-${noun}`, record, { pointer, message }, other);
    }
  }
}
