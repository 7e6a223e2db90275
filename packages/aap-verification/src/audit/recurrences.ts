import { type CrossFinding, show } from "@crossfoot/core";
import type { Ledger } from "../ledger/ledger.js";
import { duplicateId, identicalCopy } from "../rules/ledger.js";
import { findingAt } from "./context.js";

/** Ids that came more than once. */
export function* recurrenceFindings(ledger: Ledger): Generator<CrossFinding, void> {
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
      yield findingAt(identical ? identicalCopy : duplicateId, `aap-${noun}`, record, { pointer, message }, other);
    }
  }
}
