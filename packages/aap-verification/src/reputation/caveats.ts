import { countOf } from "@crossfoot/core";
import type { LedgerCall } from "../ledger/calls.js";
import { type Agent, isRepeat } from "../ledger/entries.js";
import type { PeriodRecord } from "../ledger/period.js";
import type { Methods } from "../methods/method.js";
import { brierSkill } from "../methods/scores.js";
import { CONFIDENCE_HINT, looksLikeChanceOfYes, spellingWarning } from "../methods/slips.js";

/** What the scores leave out or may get wrong, as sentences. */
export function caveatsOn(
  agent: Agent,
  { calls, unverified, missing, open }: PeriodRecord,
  methods: Methods,
  now: number,
): string[] {
  const count = (holds: (call: LedgerCall) => unknown): number => calls.filter(holds).length;
  const someLacking = (key: keyof LedgerCall): number => count((call) => call[key] === undefined) % calls.length;
  const inconclusive = count(({ credit }) => credit === undefined);
  const effect = (otherwise: string): string =>
    methods.reputation === brierSkill ? "given the worst score in the reputation" : otherwise;
  const settledAfter = calls.reduce(
    (most, { credit, verification }) =>
      credit === undefined ? most : Math.max(most, verification.ours?.stamp?.history ?? 0),
    0,
  );
  const held = agent.verifications.filter(({ status }) => status !== "inconclusive").length;
  const targets = calls.flatMap(({ verification }) => verification.contract.target ?? []);
  const counted = [
    [missing, "call", `missing from between the others, as if deleted: ${effect("the scores may be too kind")}`],
    [settledAfter + Math.sign(settledAfter) - held - missing, "earlier call", "not in these records, and not scored"],
    [unverified.length, "contract", `expired or due, but not verified: ${effect("the scores may be too kind")}`],
    [inconclusive, "verification", `inconclusive: ${effect("counted only for risk, discipline and time")}`],
    [
      count(({ grade }) => !grade) - inconclusive,
      "verification",
      `without a prediction that can be graded: ${effect("scored by status alone")}`,
    ],
    [
      targets.length - new Set(targets).size,
      "call",
      "on a target that another call has too, so one lucky outcome may count many times",
    ],
    [count(isPadded), "call", "with most of the listed answers under 1%, which can make a guess look like skill"],
    [open, "contract", "still open, and not scored"],
    [
      agent.verifications.filter(isRepeat).length,
      "verification",
      "left out, as only a contract's earliest counts, or its worst forecast score if they disagree",
    ],
    [
      agent.verifications.filter(({ verifiedAt }) => verifiedAt > now).length,
      "verification",
      "left out, as dated after computed_at",
    ],
    [someLacking("withinBounds"), "verification", "without within_contract_bounds, and so left out of discipline"],
    [someLacking("executionMs"), "verification", "without execution_time_ms, and so left out of both efficiencies"],
    [count(statesChanceOfYes), "call", `where ${CONFIDENCE_HINT}`],
    [
      count(({ verification }) => spellingWarning(verification.predicted_value, verification.actual_value)),
      "call",
      'scored as a miss for spelling one number in two ways, as in "3.0" and "3"',
    ],
  ] as const;
  return [
    ...counted.filter(([number]) => number > 0).map(([number, noun, rest]) => `${countOf(number, noun)} ${rest}.`),
    ...(calls.length - inconclusive === 1 ? ["One call cannot vary, so its stability says nothing."] : []),
  ];
}

function isPadded({ grade }: LedgerCall): boolean {
  const points = grade?.points ?? [];
  return points.length > 2 && 2 * points.filter(({ confidence }) => confidence < 0.01).length > points.length;
}

function statesChanceOfYes({ verification: { predicted_value, actual_value }, confidence }: LedgerCall): boolean {
  return typeof actual_value === "boolean" && looksLikeChanceOfYes(predicted_value, confidence);
}
