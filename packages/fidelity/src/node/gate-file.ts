import { InputError } from "@crossfoot/core";
import { displayName, forEachRecord } from "@crossfoot/core/node";
import { checkSource } from "@crossfoot/core/read";
import { denyInvalid, denyUnreadable, gate, type GateDecision, type GateOptions } from "../gate/gate.js";
import { fidelityKind } from "../kinds/fidelity.js";

const STRICTNESS = { allow: 0, narrow: 1, deny: 2 } as const;

/**
 * As `gate`, for a file, whose text is checked too: a duplicate key is denied. If the file holds several results, the
 * strictest decision stands. It never rejects.
 *
 * @example const { decision } = await gateFile("run/turn-9.json", { maxAge: "7d" });
 */
export async function gateFile(path: string, options: GateOptions = {}): Promise<GateDecision> {
  const decisions: GateDecision[] = [];
  try {
    await forEachRecord(path, (record) => {
      const [strictest] = decisions;
      if (strictest?.decision === "deny") return;
      const { ok, value, findings } = checkSource(record, { kinds: [], as: fidelityKind, now: options.now });
      const next = ok ? gate(value, options) : denyInvalid(findings);
      if (!strictest || STRICTNESS[next.decision] > STRICTNESS[strictest.decision]) decisions[0] = next;
    });
  } catch (error) {
    return denyUnreadable(error);
  }
  return decisions[0] ?? denyUnreadable(new InputError(`${displayName(path)} holds no result`));
}
