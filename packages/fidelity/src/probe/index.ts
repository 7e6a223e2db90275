export { probePlanKind } from "../check/kinds/probe.js";
export type {
  Exchange,
  FailedTrial,
  Judgement,
  Message,
  ProbeFigures,
  ProbePlan,
  Rate,
  RunHeader,
  Tool,
  ToolCall,
} from "../check/schema/index.js";
export { judgeAgreement, measureJudge, type Agreement } from "../judge/agreement.js";
export type { Run } from "./cases.js";
export type { Case } from "../judge/verdicts.js";
export type { InterviewOptions } from "./converse.js";
export { chatEndpoint, type Endpoint, type EndpointChat } from "../judge/endpoint.js";
export { probeFiguresOf } from "./figures.js";
export type { HeaderOptions, ProbeSettings } from "./header.js";
export type { Judge, JudgeOptions, Ruling, Verdict } from "../judge/judge.js";
export { labelSheet, labelsFromCsv } from "./labels.js";
export { modelJudge, type LabelledCase, type ModelJudgeOptions } from "../judge/model-judge.js";
export { judgeRun, plannedCalls, probe, type JudgeRunOptions, type ProbeOptions } from "./probe.js";
export type { Agent, AgentContext, AgentReply, Chat } from "../judge/reply.js";
export type { Measurement } from "./results.js";
export type { Stoppage } from "../judge/verdicts.js";
export type { Task } from "../judge/rubrics.js";
export { warningsOf } from "./warnings.js";
