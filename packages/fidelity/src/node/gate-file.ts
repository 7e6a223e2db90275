import { displayName, forEachRecord } from "@crossfoot/core/node";
import { checkSource } from "@crossfoot/core/read";
import type { GateDecision, GateOptions } from "../gate/decision.js";
import { denyInvalid, denyUnreadable, gate } from "../gate/gate.js";
import { fidelityKind } from "../kinds/fidelity.js";
import { resultFiles } from "./run-folder.js";

const STRICTNESS = { allow: 0, narrow: 1, deny: 2 } as const;

function stricter(earlier: GateDecision | undefined, next: GateDecision): GateDecision {
  return earlier && STRICTNESS[earlier.decision] >= STRICTNESS[next.decision] ? earlier : next;
}

function denyEmpty(path: string, advice = ""): GateDecision {
  return denyUnreadable(`${displayName(path)} holds no result${advice}`);
}

async function decideFile(path: string, options: GateOptions): Promise<GateDecision> {
  let strictest: GateDecision | undefined;
  await forEachRecord(path, (record) => {
    if (strictest?.decision === "deny") return;
    const { ok, value, findings } = checkSource(record, { kinds: [], as: fidelityKind, now: options.now });
    strictest = stricter(strictest, ok ? gate(value, options) : denyInvalid(findings));
  });
  return strictest ?? denyEmpty(path);
}

/**
 * As `gate`, for a file or a probe's folder. The text is checked too, so a duplicate key is denied. Of several
 * results, the strictest decision stands. It never rejects.
 *
 * @example const { decision } = await gateFile("run/turn-9.json", { maxAge: "7d" });
 */
export async function gateFile(path: string, options: GateOptions = {}): Promise<GateDecision> {
  let strictest: GateDecision | undefined;
  try {
    for (const file of resultFiles(path)) strictest = stricter(strictest, await decideFile(file, options));
  } catch (error) {
    return denyUnreadable(error);
  }
  return strictest ?? denyEmpty(path, " named turn-N.json, as a probe writes them; give a result's own file");
}
