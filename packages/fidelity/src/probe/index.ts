export { probePlanKind } from "../check/plan.js";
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
export type { Case } from "../judge/judge.js";
export type { InterviewOptions } from "./interview.js";
export { chatEndpoint, type Endpoint, type EndpointChat } from "./endpoint.js";
export { readProbeFigures } from "./measure.js";
export type { HeaderOptions, ProbeSettings } from "./run.js";
export type { Judge, JudgeOptions, Ruling, Verdict } from "../judge/judge.js";
export { labelSheet, labelsFromCsv } from "./labels.js";
export { type Chat, modelJudge, type LabelledCase, type ModelJudgeOptions } from "../judge/model-judge.js";
export { judgeRun, plannedCalls, probe, type JudgeRunOptions, type ProbeOptions } from "./probe.js";
export type { Agent, AgentContext, AgentReply } from "./agent.js";
export type { Measurement } from "./measure.js";
export type { Stoppage } from "../judge/judge.js";
export type { Task } from "../judge/rubrics.js";
export { warningsOf } from "./warnings.js";
