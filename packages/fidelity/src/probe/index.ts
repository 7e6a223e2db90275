export { probePlanKind } from "../kinds/probe.js";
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
} from "../schema/index.js";
export { judgeAgreement, measureJudge, type Agreement } from "./agreement.js";
export type { Case, Run } from "./cases.js";
export type { InterviewOptions } from "./converse.js";
export { chatEndpoint, type Endpoint, type EndpointChat } from "./endpoint.js";
export { probeFiguresOf } from "./figures.js";
export type { HeaderOptions, ProbeSettings } from "./header.js";
export type { Judge, JudgeOptions, Ruling, Verdict } from "./judge.js";
export { labelSheet, labelsFromCsv } from "./labels.js";
export { modelJudge, type LabelledCase, type ModelJudgeOptions } from "./model-judge.js";
export { judgeRun, plannedCalls, probe, type JudgeRunOptions, type ProbeOptions } from "./probe.js";
export type { Agent, AgentContext, AgentReply, Chat } from "./reply.js";
export type { Measurement, Stoppage } from "./results.js";
export type { Task } from "./rubrics.js";
export { warningsOf } from "./warnings.js";
