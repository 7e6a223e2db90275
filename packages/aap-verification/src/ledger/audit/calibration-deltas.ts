import { countOf, type CrossFinding, show } from "@crossfoot/core";
import { grouped, roundFigure } from "@crossfoot/core/figures";
import { formatMethod } from "../../check/methods.js";
import { isRounding, judgeOutcome } from "../../check/outcome.js";
import { calibrationDelta, missingHistory } from "../../check/track-record-rules.js";
import { type StatedDelta, RunningCalibration } from "../calibration.js";
import { toForecast, type Settled, listSettled } from "../calls.js";
import { type Agent, compareVerifications } from "../entries.js";
import { type AuditContext, createFinding } from "./context.js";

const KIND = "aap-verification";

/** Recomputes each `calibration_delta` whose method is ours and whose history is in the ledger. */
export function* checkDeltas(context: AuditContext): Generator<CrossFinding, void> {
  for (const agent of context.ledger.agents.values()) {
    if (!agent.verifications.some(({ ours }) => ours?.delta)) continue;
    const settled = listSettled(agent);
    const conclusive = settled.filter(({ status }) => status !== "inconclusive");
    const finding = findWrongDelta(context, settled, conclusive) ?? checkHistory(context, agent, conclusive);
    if (finding) yield finding;
  }
}

function findWrongDelta(context: AuditContext, all: Settled[], conclusive: Settled[]): CrossFinding | undefined {
  for (const call of all) {
    const stated = call.ours?.delta;
    // These are 0 whatever the history.
    if (!stated || (call.status !== "inconclusive" && stated.history > 0)) continue;
    if (stated.value !== 0) return isReported(context, call) ? undefined : reportWrongDelta(call, stated, 0);
    context.recomputed.deltas++;
  }
  const order = orderAsSettled(conclusive);
  for (const method of new Set(conclusive.flatMap(({ ours }) => ours?.delta?.method ?? []))) {
    const running = new RunningCalibration(method);
    for (const call of order) {
      const stated = call.ours?.delta;
      const isKnown =
        stated?.method === method && stated.history === running.history && stated.checksum === running.checksum;
      const delta = running.add(call.id, toForecast(call));
      // A fault in one call throws off every later figure, and one mistake gives one finding.
      if (isReported(context, call)) return undefined;
      if (!isKnown || stated.history === 0) continue;
      if (!isRounding(stated.value, delta)) return reportWrongDelta(call, stated, delta);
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
function orderAsSettled(calls: readonly Settled[]): Settled[] {
  const places = new Array<Settled | undefined>(calls.length).fill(undefined);
  const rest: Settled[] = [];
  for (const call of calls) {
    const place = call.ours?.delta?.history ?? -1;
    if (place in places && places[place] === undefined) places[place] = call;
    else rest.push(call);
  }
  rest.sort((a, b) => compareVerifications(b, a));
  return places.flatMap((call) => call ?? rest.pop() ?? []);
}

function reportWrongDelta(
  { record }: Settled,
  { method, history, value: actual }: StatedDelta,
  exact: number,
): CrossFinding {
  const expected = roundFigure(exact);
  const message = `calibration_delta is ${actual}, but after the agent's ${countOf(history, "earlier call")}, ${formatMethod(method)} makes it ${expected}; this call or an earlier one was changed`;
  return createFinding(calibrationDelta, KIND, record, { pointer: "/calibration_delta", message, expected, actual });
}

function checkHistory(context: AuditContext, agent: Agent, conclusive: Settled[]): CrossFinding | undefined {
  const { partial, miscounted, ledger } = context;
  if (partial || miscounted.has(agent) || ledger.namedByUnread.size + ledger.unreadContracts.size > 0) return undefined;
  const countEarlier = (call: Settled | undefined): number => call?.ours?.delta?.history ?? -1;
  const last = conclusive.reduce<Settled | undefined>((a, b) => (countEarlier(b) > countEarlier(a) ? b : a), undefined);
  const [stated, held] = [countEarlier(last), conclusive.length - 1];
  if (!last || stated <= held) return undefined;
  const message = `this was settled after ${countOf(stated, "conclusive call")} of ${show(agent.id)}, but the ledger holds only ${grouped(held)} others; calls may have been deleted`;
  const remark = { pointer: "/outcome_result/calibration/history", message, expected: held, actual: stated };
  return createFinding(missingHistory, KIND, last.record, remark);
}
