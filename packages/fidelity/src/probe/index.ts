export { probePlanKind } from "../check/plan.js";
export { readProbeFigures } from "../check/metadata.js";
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
export { type Agreement, judgeAgreement, measureJudge } from "../judge/agreement.js";
export type { Case, Judge, JudgeOptions, Ruling, Stoppage, Verdict } from "../judge/judge.js";
export { type Chat, type LabelledCase, modelJudge, type ModelJudgeOptions } from "../judge/model-judge.js";
export type { Task } from "../judge/rubrics.js";
export type { Agent, AgentContext, AgentReply } from "./parties/agent.js";
export { chatEndpoint, type Endpoint, ENDPOINT_OPTIONS, type EndpointChat } from "./parties/endpoint.js";
export { formatLabelSheet } from "./labels.js";
export type { Measurement } from "./measure/measure.js";
export { judgeRun, type JudgeRunOptions, plannedCalls, probe, type ProbeOptions } from "./probe.js";
export { PROBE_SETTINGS, type ProbeSettings, type Run } from "./run.js";
export { modelUser, type PushRequest, type SimulatedUser } from "./parties/user.js";
export { answerCall } from "./tools.js";
