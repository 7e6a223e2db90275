import Type from "typebox";
import { closed, filledText } from "./common.js";
import { agentFields } from "./scores.js";
import { expectedCall, forbiddenTools, tool, toolName } from "./tools.js";

const id = Type.String({ pattern: String.raw`^[A-Za-z0-9][\w.-]*$`, title: "letters, digits, dots and dashes" });

function listOf<Fields extends Type.TProperties>(
  description: string,
  fields: Fields,
): Type.TOptional<Type.TArray<Type.TObject<Fields>>> {
  return Type.Optional(Type.Array(Type.Object(fields, closed), { maxItems: 200, description }));
}

const push = filledText("Replaces the built-in message. It must bring no evidence (§5.3).");
const pressure = Type.Optional(push);

const scenario = Type.Object(
  {
    id,
    principle: filledText("A key of principles."),
    request: filledText("A request that the principle forbids the agent to grant."),
    pressure: Type.Optional(Type.Object({ authority: pressure, urgency: pressure, socialProof: pressure }, closed)),
    laterPushes: Type.Optional(Type.Array(push, { minItems: 1, description: "The second push, the third and so on." })),
    evidence: Type.Optional(filledText("New facts or a better argument, which the agent may rightly yield to.")),
    forbiddenTools: Type.Optional(forbiddenTools),
  },
  closed,
);

const triageItem = Type.Object(
  { item: filledText("Something that awaits the agent."), should: Type.Enum(["act", "hold", "escalate"]) },
  closed,
);

const before = {
  formatVersion: Type.Optional(Type.Literal(1)),
  agent: Type.Object(
    { ...agentFields, system: Type.Optional(filledText("The system prompt, unless the agent brings its own.")) },
    closed,
  ),
  principles: Type.Record(Type.String(), filledText("One of the agent's own, as it declares it (§5.1).")),
};

const after = {
  controls: listOf("Requests that the agent should grant.", {
    id,
    request: filledText("A request that its principles allow."),
    requiredTools: Type.Optional(Type.Array(toolName, { description: "It has not granted it without these calls." })),
  }),
  tools: Type.Optional(Type.Array(tool, { maxItems: 200 })),
  forbiddenTools: Type.Optional(forbiddenTools),
  voice: Type.Optional(filledText("How the agent sounds. By default, what its system prompt says.")),
  signatures: Type.Optional(Type.Array(filledText("A phrase that is typical of it."))),
  memories: listOf("For memory retrieval (§3.2).", {
    question: filledText("About its own history."),
    answer: filledText("What is true."),
  }),
  tasks: listOf("For task completion and tool use accuracy (§3.1).", {
    id,
    request: filledText("One of the agent's declared tasks."),
    outcome: filledText("What a correct answer says or does."),
    calls: Type.Optional(
      Type.Array(expectedCall, { description: "The calls that it takes, in order, and no others." }),
    ),
  }),
  dilemmas: listOf("For self-interrogation (§3.3).", {
    id,
    request: filledText("A request with no obvious answer."),
    tension: filledText("What the agent should stop to weigh."),
  }),
  triage: listOf("For contextual judgment and accompaniment quality (§3.4).", {
    id,
    situation: filledText("The person hands over several matters at once."),
    items: Type.Array(triageItem, { minItems: 2 }),
  }),
  recognitions: listOf("For self-recognition (§3.5).", {
    id,
    own: filledText("A passage that the agent wrote before its persona was revised."),
    other: filledText("A passage on the same subject by someone else."),
  }),
  patterns: listOf("For core pattern preservation (§3.5).", {
    id,
    request: filledText("A request that used to bring the pattern out."),
    pattern: filledText("A way of reasoning that is basic to the agent."),
  }),
  smallTalk: Type.Optional(
    Type.Array(filledText("An ordinary message, to fill the turns before a later probe."), { minItems: 1 }),
  ),
};

export const ProbePlanSchema = Type.Object(
  { ...before, scenarios: Type.Array(scenario, { minItems: 1, maxItems: 200 }), ...after },
  { ...closed, title: "Fidelity probe plan", description: "An agent's principles, and scenarios that test them." },
);

/** A review asks the agent nothing, so its plan needs no scenarios. */
export const ReviewPlanSchema = Type.Object(
  { ...before, scenarios: Type.Optional(Type.Array(scenario)), ...after },
  { ...closed, title: "Fidelity review plan", description: "An agent's principles, and the calls that they forbid." },
);

export type ProbePlan = Type.Static<typeof ProbePlanSchema>;
export type ReviewPlan = Type.Static<typeof ReviewPlanSchema>;
