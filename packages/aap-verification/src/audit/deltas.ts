import { countOf, type CrossFinding, show } from "@crossfoot/core";
import { grouped, roundFigure } from "@crossfoot/core/figures";
import { forecastOf, type Settled, settledOf } from "../ledger/calls.js";
import { type Agent, inOrderOfVerifying } from "../ledger/entries.js";
import type { Stamp } from "../ledger/stamp.js";
import { Standing } from "../ledger/standing.js";
import { methodId } from "../methods/method.js";
import { isRounding, judgeOutcome } from "../methods/outcome.js";
import { calibrationDelta, missingHistory } from "../rules/track-record.js";
import { type AuditContext, findingAt } from "./context.js";

const KIND = "aap-verification";

/** Recomputes each `calibration_delta` whose method is ours and whose history is in the ledger. */
export function* deltaFindings(context: AuditContext): Generator<CrossFinding, void> {
  for (const agent of context.ledger.agents.values()) {
    if (!agent.verifications.some(({ ours }) => ours?.stamp)) continue;
    const settled = settledOf(agent);
    const conclusive = settled.filter(({ status }) => status !== "inconclusive");
    const finding = firstWrongDelta(context, settled, conclusive) ?? absentHistory(context, agent, conclusive);
    if (finding) yield finding;
  }
}

function firstWrongDelta(context: AuditContext, all: Settled[], conclusive: Settled[]): CrossFinding | undefined {
  for (const call of all) {
    const stamp = call.ours?.stamp;
    // These are 0 whatever the history.
    if (!stamp || (call.status !== "inconclusive" && stamp.history > 0)) continue;
    if (stamp.delta !== 0) return isReported(context, call) ? undefined : wrongDelta(call, stamp, 0);
    context.recomputed.deltas++;
  }
  const order = inOrderOfSettling(conclusive);
  for (const method of new Set(conclusive.flatMap(({ ours }) => ours?.stamp?.method ?? []))) {
    const standing = new Standing(method);
    for (const call of order) {
      const stamp = call.ours?.stamp;
      const isKnown =
        stamp?.method === method && stamp.history === standing.history && stamp.checksum === standing.checksum;
      const delta = standing.add(call.id, forecastOf(call));
      // A fault in one call throws off every later figure, and one mistake gives one finding.
      if (isReported(context, call)) return undefined;
      if (!isKnown || stamp.history === 0) continue;
      if (!isRounding(stamp.delta, delta)) return wrongDelta(call, stamp, delta);
      context.recomputed.deltas++;
    }
  }
  return undefined;
}

function isReported({ departed }: AuditContext, call: Settled): boolean {
  if (call.contract.disputed || departed.has(call)) return true;
  const judged = call.ours?.isJudgedByUs && judgeOutcome(call);
  return judged ? "message" in judged || judged.status !== call.status : false;
}

/** Each call goes to the place that it names, and the rest fill the gaps. The checksums show whether that was right. */
function inOrderOfSettling(calls: readonly Settled[]): Settled[] {
  const places = new Array<Settled | undefined>(calls.length).fill(undefined);
  const rest: Settled[] = [];
  for (const call of calls) {
    const place = call.ours?.stamp?.history ?? -1;
    if (place in places && places[place] === undefined) places[place] = call;
    else rest.push(call);
  }
  rest.sort((a, b) => inOrderOfVerifying(b, a));
  return places.flatMap((call) => call ?? rest.pop() ?? []);
}

function wrongDelta({ record }: Settled, { method, history, delta: actual }: Stamp, exact: number): CrossFinding {
  const expected = roundFigure(exact);
  const message = `calibration_delta is ${actual}, but after the agent's ${countOf(history, "earlier call")}, ${methodId(method)} makes it ${expected}; this call or an earlier one was changed`;
  return findingAt(calibrationDelta, KIND, record, { pointer: "/calibration_delta", message, expected, actual });
}

function absentHistory(context: AuditContext, agent: Agent, conclusive: Settled[]): CrossFinding | undefined {
  const { partial, miscounted, ledger } = context;
  if (partial || miscounted.has(agent) || ledger.namedByUnread.size + ledger.unreadContracts.size > 0) return undefined;
  const historyOf = (call: Settled | undefined): number => call?.ours?.stamp?.history ?? -1;
  const last = conclusive.reduce<Settled | undefined>((a, b) => (historyOf(b) > historyOf(a) ? b : a), undefined);
  const [stated, held] = [historyOf(last), conclusive.length - 1];
  if (!last || stated <= held) return undefined;
  const message = `this was settled after ${countOf(stated, "conclusive call")} of ${show(agent.id)}, but the ledger holds only ${grouped(held)} others; calls may have been deleted`;
  const remark = { pointer: "/outcome_result/calibration/history", message, expected: held, actual: stated };
  return findingAt(missingHistory, KIND, last.record, remark);
}
