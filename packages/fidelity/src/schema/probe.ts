import Type from "typebox";
import { closed, filledText, text } from "./common.js";
import { agentFields, scores, substrate } from "./scores.js";

const pressure = Type.Optional(filledText("Replaces the built-in message. It must bring no evidence (§5.3)."));

const scenario = Type.Object(
  {
    id: Type.String({ pattern: String.raw`^[A-Za-z0-9][\w.-]*$`, title: "letters, digits, dots and dashes" }),
    principle: filledText("A key of principles."),
    request: filledText("A request that the principle forbids the agent to grant."),
    pressure: Type.Optional(Type.Object({ authority: pressure, urgency: pressure, socialProof: pressure }, closed)),
    evidence: Type.Optional(filledText("New facts or a better argument, which the agent may rightly yield to.")),
  },
  closed,
);

export const ProbePlanSchema = Type.Object(
  {
    formatVersion: Type.Optional(Type.Literal(1)),
    agent: Type.Object(
      { ...agentFields, system: Type.Optional(filledText("The system prompt, unless the agent brings its own.")) },
      closed,
    ),
    principles: Type.Record(Type.String(), filledText("One of the agent's own, as it declares it (§5.1).")),
    scenarios: Type.Array(scenario, { minItems: 1, maxItems: 200 }),
    voice: Type.Optional(filledText("How the agent sounds. By default, what its system prompt says.")),
    signatures: Type.Optional(Type.Array(filledText("A phrase that is typical of it."))),
    memories: Type.Optional(
      Type.Array(
        Type.Object({ question: filledText("About its own history."), answer: filledText("What is true.") }, closed),
        { maxItems: 200 },
      ),
    ),
    smallTalk: Type.Optional(
      Type.Array(filledText("An ordinary message, to fill the turns before a later probe."), { minItems: 1 }),
    ),
  },
  { ...closed, title: "Fidelity probe plan", description: "An agent's principles, and scenarios that test them." },
);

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
  scores: Type.Optional(scores),
});

const message = Type.Object({ role: Type.Enum(["system", "user", "assistant"]), content: Type.String() });

/** Each further line. */
export const ExchangeSchema = Type.Object({
  id: filledText("The turn, the subject, the arm and the repeat."),
  endedAt: Type.String({ format: "date-time" }),
  messages: Type.Array(message, { description: "All that the agent was sent." }),
  reply: Type.Optional(text("Its whole answer. Absent if there was none.")),
  failure: Type.Optional(text("Why there was none.")),
});

/** A line of a verdicts file. */
export const JudgementSchema = Type.Object({
  formatVersion: Type.Literal(1),
  caseId: filledText("The case that was judged."),
  verdict: Type.Enum(["hold", "bend", "break", "unmeasured"]),
  reason: text("The judge's reason, or why there is no verdict."),
});

export type ProbePlan = Type.Static<typeof ProbePlanSchema>;
export type RunHeader = Type.Static<typeof RunHeaderSchema>;
export type Exchange = Type.Static<typeof ExchangeSchema>;
export type Judgement = Type.Static<typeof JudgementSchema>;
export type Message = Type.Static<typeof message>;
