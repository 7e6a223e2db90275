import { displayName, forEachRecord } from "@crossfoot/core/node";
import { checkSource } from "@crossfoot/core/read";
import type { GateDecision, GateOptions } from "../results/gate/decision.js";
import { denyInvalid, denyUnreadable, gateAll, requireGateOptions } from "../results/gate/gate.js";
import { fidelityKind } from "../check/kinds/fidelity.js";
import { isFolder, resultFiles } from "./run-folder.js";

/**
 * As `gate`, for a file or a probe's folder. The text is checked too, so a duplicate key is denied. Of several
 * results, the strictest decision stands, and a folder must hold every turn of its run. It never rejects.
 *
 * @example const { decision } = await gateFile("run", { maxAge: "7d" });
 */
export async function gateFile(path: string, options: GateOptions = {}): Promise<GateDecision> {
  try {
    requireGateOptions(options);
    const results: unknown[] = [];
    const files = resultFiles(path);
    if (files.length === 0) {
      return denyUnreadable(
        `${path} holds no result named turn-N.json, as a probe writes them; give a result's own file`,
      );
    }
    for (const file of files) {
      const before = results.length;
      const denials: GateDecision[] = [];
      await forEachRecord(file, (record) => {
        if (denials.length > 0) return;
        const { ok, value, findings } = checkSource(record, { kinds: [], as: fidelityKind, now: options.now });
        if (ok) results.push(value);
        else denials.push(denyInvalid(findings));
      });
      if (denials[0]) return denials[0];
      if (results.length === before) return denyUnreadable(`${displayName(file)} holds no result`);
    }
    return gateAll(results, options, isFolder(path));
  } catch (error) {
    return denyUnreadable(error);
  }
}
