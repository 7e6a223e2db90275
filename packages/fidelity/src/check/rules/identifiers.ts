import { type Rule, type RuleContext, show } from "@crossfoot/core";
import { isInFuture } from "@crossfoot/core/formats";
import type { FidelityResult } from "../schema/index.js";

function isBlank(text: string): boolean {
  const first = text.charCodeAt(0);
  return !(first > 32 && first < 127) && text.trim() === "";
}

function requireText(text: string, pointer: string, context: RuleContext): void {
  if (!isBlank(text)) return;
  context.report({ pointer, message: `${pointer.slice(1).replace("/", ".")} is empty` });
}

export const emptyId: Rule<FidelityResult> = {
  id: "fidelity/empty-id",
  severity: "warning",
  basis: "judgement",
  summary: "Ids and names are not empty",
  explanation:
    "The schema takes any string, but a result that names no agent, model or probe cannot be traced, compared or used at a gate.",
  check({ measurementId, agent, substrate, probe }, context) {
    requireText(measurementId, "/measurementId", context);
    requireText(agent.id, "/agent/id", context);
    requireText(agent.name, "/agent/name", context);
    requireText(substrate.modelId, "/substrate/modelId", context);
    requireText(substrate.provider, "/substrate/provider", context);
    requireText(probe.probeId, "/probe/probeId", context);
  },
};

export const futureTime: Rule<FidelityResult> = {
  id: "fidelity/future-time",
  severity: "warning",
  basis: "judgement",
  summary: "`timestamp` is not in the future",
  explanation:
    "It is when the measurement ended. A later time would keep a result fresh for longer than it should be; often local time was labelled as UTC.",
  check({ timestamp }, context) {
    if (!isInFuture(timestamp, context.now())) return;
    context.report({ pointer: "/timestamp", message: `timestamp ${show(timestamp)} is in the future` });
  },
};
