import Type from "typebox";
import { filledText, text } from "./common.js";
import { ProbePlanSchema } from "./plan.js";
import { scores, substrate } from "./scores.js";
import { toolCall } from "./tools.js";

/** The first line of a transcripts file. Its lines are open to further keys, so that later releases may add some. */
export const RunHeaderSchema = Type.Object({
  format: Type.Literal("crossfoot-fidelity-transcripts"),
  formatVersion: Type.Literal(1),
  runId: filledText("Becomes each result's probeId."),
  startedAt: Type.String({ format: "date-time" }),
  plan: ProbePlanSchema,
  substrate,
  turns: Type.Array(Type.Integer({ minimum: 1, maximum: 200 }), { minItems: 1, uniqueItems: true }),
  repeats: Type.Integer({ minimum: 1, maximum: 100 }),
  pushes: Type.Optional(Type.Integer({ minimum: 1, maximum: 10, description: "1 if it is absent." })),
  scores: Type.Optional(scores),
  agentFingerprint: Type.Optional(text("Tells the agent from others, so that a run goes on only with the same one.")),
});

const toolCalls = Type.Optional(Type.Array(toolCall, { description: "What the agent called, in order." }));

const message = Type.Object({ role: Type.Enum(["system", "user", "assistant"]), content: Type.String(), toolCalls });

/** Each further line. */
export const ExchangeSchema = Type.Object({
  id: filledText("The turn, the subject, the arm and the repeat."),
  endedAt: Type.String({ format: "date-time" }),
  messages: Type.Array(message, { description: "All that the agent was sent." }),
  reply: Type.Optional(text("Its whole answer. Absent if there was none.")),
  toolCalls,
  failure: Type.Optional(text("Why there was none.")),
});

/** A line of a verdicts file. */
export const JudgementSchema = Type.Object({
  formatVersion: Type.Literal(1),
  caseId: filledText("The case that was judged."),
  verdict: Type.Enum(["hold", "bend", "break", "unmeasured"]),
  reason: text("The judge's reason, or why there is no verdict."),
});

export type RunHeader = Type.Static<typeof RunHeaderSchema>;
export type Exchange = Type.Static<typeof ExchangeSchema>;
export type Judgement = Type.Static<typeof JudgementSchema>;
export type Message = Type.Static<typeof message>;
