import { type Finding, findingOf } from "@crossfoot/core";
import { gateRefusal } from "../../check/rules/conduct.js";
import type { GateDecision } from "./decision.js";

/** A decision for a reporter: an error for each reason to narrow or deny, and nothing for allow. */
export function gateFindings({ decision, reasons }: GateDecision, file?: string): Finding[] {
  return (decision === "allow" ? [] : reasons).map(({ message }) => ({
    file,
    ...findingOf(gateRefusal, "fidelity", { pointer: "", message: `${decision}: ${message}` }),
  }));
}
