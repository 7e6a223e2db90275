import { type Remark, show } from "@crossfoot/core";

const MARKER_OUTCOMES: Readonly<Record<string, string>> = { FAIL_CLOSED: "deny", POLICY_MATCH: "allow" };

function isMarker(code: string): boolean {
  return code === "FAIL_CLOSED" || code === "POLICY_MATCH";
}

/** The first code that is neither `FAIL_CLOSED` nor `POLICY_MATCH`. */
export function primaryReasonCode(codes: readonly string[]): string | null {
  return codes.find((code) => !isMarker(code)) ?? null;
}

/** Breaches of the rules on a list of reason codes, at most one for each code. `pointer` is the list's. */
export function reasonCodeFaults(codes: readonly string[], outcome: string, pointer: string): Remark[] {
  const faults: Remark[] = [];
  // A short list is searched in place; a long one would make that quadratic.
  const seen = codes.length > 16 ? new Set<string>() : undefined;
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index] ?? "";
    const repeated = seen ? seen.size === seen.add(code).size : codes.indexOf(code) < index;
    const message = repeated ? `${show(code)} is listed twice` : markerFault(code, codes, outcome);
    if (message) faults.push({ pointer: `${pointer}/${index}`, message, actual: code });
  }
  return faults;
}

function markerFault(code: string, codes: readonly string[], outcome: string): string | undefined {
  if (!isMarker(code)) return undefined;
  const needed = MARKER_OUTCOMES[code];
  if (outcome !== needed) return `${code} belongs to the outcome ${show(needed)}, not ${show(outcome)}`;
  if (codes.at(-1) !== code) return `${code} must be the last reason code`;
  if (code === "FAIL_CLOSED" && codes.length === 1)
    return "FAIL_CLOSED stands alone; put the cause of denial before it";
  return undefined;
}
