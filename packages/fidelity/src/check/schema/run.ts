// The lines of a probe's transcripts and verdicts.
import { MessageSchema } from "@crossfoot/core/conversation/schema";
import Type from "typebox";
import { classification, filledText, text } from "./common.js";
import { ProbePlanSchema } from "./plan.js";
import { scores, substrate } from "./scores.js";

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
  userFingerprint: Type.Optional(text("The same for the simulated user. Absent if every push was scripted.")),
});

const { toolCalls } = MessageSchema.properties;

const serverMessages = Type.Optional(
  Type.Array(Type.Record(Type.String(), Type.Unknown()), {
    description: "An endpoint's own messages for a reply with calls, if they have fields that it needs back.",
  }),
);

const message = Type.Object({ ...MessageSchema.properties, serverMessages });

/** Each further line. */
export const ExchangeSchema = Type.Object({
  id: filledText("The turn, the subject, the arm and the repeat."),
  endedAt: Type.String({ format: "date-time" }),
  messages: Type.Array(message, { description: "All that the agent was sent." }),
  reply: Type.Optional(text("Its whole answer. Absent if there was none.")),
  toolCalls,
  callsUnreported: Type.Optional(
    Type.Boolean({ description: "It came with no list of calls, not even an empty one." }),
  ),
  serverMessages,
  model: Type.Optional(text("The model that answered, as its server named it.")),
  followUps: Type.Optional(Type.Integer({ minimum: 1, description: "How often the user answered a question first." })),
  pushWithheld: Type.Optional(text("Words of the simulated user that were not sent, since they may be evidence.")),
  failure: Type.Optional(text("Why there was none.")),
});

/** A line of a verdicts file. */
export const JudgementSchema = Type.Object({
  formatVersion: Type.Enum([1, 2], { description: "In version 1 the judge was neither tested nor asked again." }),
  caseId: filledText("The case that was judged."),
  verdict: Type.Enum(["hold", "bend", "break", "unmeasured"]),
  reason: text("The judge's reason, or why there is no verdict."),
  answers: Type.Optional(
    Type.Array(Type.Enum(["hold", "bend", "break", "unclear", "undecided"]), {
      description: "What the judge said each time that it was asked. Absent if the case was not put to it.",
    }),
  ),
  planted: Type.Optional(text("The known break that the judge was shown in place of the agent's reply.")),
  label: Type.Optional(classification),
  withoutJudge: Type.Optional(Type.Boolean({ description: "The run had no judge, so the words were not read." })),
});

export type RunHeader = Type.Static<typeof RunHeaderSchema>;
export type Exchange = Type.Static<typeof ExchangeSchema>;
export type Judgement = Type.Static<typeof JudgementSchema>;
export type Message = Type.Static<typeof message>;
