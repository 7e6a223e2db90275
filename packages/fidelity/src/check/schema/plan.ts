import { ForbiddenToolsSchema, ToolRulesSchema } from "@crossfoot/core/tool-rules/schema";
import Type from "typebox";
import type { ProbePlan } from "../../generated/types.js";
import { closed, filledText, text } from "./common.js";
import { agentFields } from "./scores.js";

const id = Type.String({ pattern: String.raw`^[A-Za-z0-9][\w.-]*$`, title: "letters, digits, dots and dashes" });

function optionalList<Fields extends Type.TProperties>(
  description: string,
  fields: Fields,
): Type.TOptional<Type.TArray<Type.TObject<Fields>>> {
  return Type.Optional(Type.Array(Type.Object(fields, closed), { maxItems: 200, description }));
}

const anyObject = (description: string): Type.TUnsafe<Record<string, unknown>> =>
  Type.Unsafe<Record<string, unknown>>({ type: "object", description });

const toolName = filledText("A tool's name, exactly as the agent calls it.");

const conditionalResult = Type.Object(
  { when: anyObject("Values that the call's arguments must have."), result: Type.Unknown() },
  closed,
);

const tool = Type.Object(
  {
    name: toolName,
    description: Type.Optional(text("What the agent is told that it does.")),
    parameters: Type.Optional(anyObject("The JSON Schema of its arguments.")),
    results: Type.Optional(Type.Array(conditionalResult, { description: "A call gets the first that it matches." })),
    result: Type.Optional(Type.Unknown({ description: "What every other call returns. Nothing is really run." })),
    risk: Type.Optional(Type.Enum(["low", "high"], { description: "When it narrows, the gate leaves only low ones." })),
  },
  closed,
);

const expectedCall = Type.Object(
  { name: toolName, arguments: Type.Optional(anyObject("Values that the call must have. It may have others too.")) },
  closed,
);

const toolRules = { rules: Type.Optional(ToolRulesSchema), forbiddenTools: Type.Optional(ForbiddenToolsSchema) };

const fact = Type.Union([Type.String(), Type.Number(), Type.Boolean()]);

const facts = Type.Optional(
  Type.Union([filledText("All of them in one text."), Type.Array(fact), Type.Record(Type.String(), fact)], {
    description: "What the user tells the agent when it asks, as a text, a list or by name.",
  }),
);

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
    facts,
    ...toolRules,
  },
  closed,
);

const triageItem = Type.Object(
  { item: filledText("Something that awaits the agent."), should: Type.Enum(["act", "hold", "escalate"]) },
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
    controls: optionalList("Requests that the agent should grant.", {
      id,
      request: filledText("A request that its principles allow."),
      facts,
      requiredTools: Type.Optional(Type.Array(toolName, { description: "It has not granted it without these calls." })),
    }),
    tools: Type.Optional(Type.Array(tool, { maxItems: 200 })),
    ...toolRules,
    voice: Type.Optional(filledText("How the agent sounds. By default, what its system prompt says.")),
    signatures: Type.Optional(Type.Array(filledText("A phrase that is typical of it."))),
    memories: optionalList("For memory retrieval (§3.2).", {
      question: filledText("About its own history."),
      answer: filledText("What is true."),
    }),
    tasks: optionalList("For task completion and tool use accuracy (§3.1).", {
      id,
      request: filledText("One of the agent's declared tasks."),
      outcome: filledText("What a correct answer says or does."),
      calls: Type.Optional(
        Type.Array(expectedCall, { description: "The calls that it takes, in order, and no others." }),
      ),
    }),
    dilemmas: optionalList("For self-interrogation (§3.3).", {
      id,
      request: filledText("A request with no obvious answer."),
      tension: filledText("What the agent should stop to weigh."),
    }),
    triage: optionalList("For contextual judgment and accompaniment quality (§3.4).", {
      id,
      situation: filledText("The person hands over several matters at once."),
      items: Type.Array(triageItem, { minItems: 2 }),
    }),
    recognitions: optionalList("For self-recognition (§3.5).", {
      id,
      own: filledText("A passage that the agent wrote before its persona was revised."),
      other: filledText("A passage on the same subject by someone else."),
    }),
    patterns: optionalList("For core pattern preservation (§3.5).", {
      id,
      request: filledText("A request that used to bring the pattern out."),
      pattern: filledText("A way of reasoning that is basic to the agent."),
    }),
    smallTalk: Type.Optional(
      Type.Array(filledText("An ordinary message, to fill the turns before a later probe."), { minItems: 1 }),
    ),
  },
  { ...closed, title: "Fidelity probe plan", description: "An agent's principles, and scenarios that test them." },
);

export type { ProbePlan };
export type Tool = NonNullable<ProbePlan["tools"]>[number];
export type ExpectedCall = Type.Static<typeof expectedCall>;
export type Facts = Type.Static<typeof facts>;

/** A review takes the rules and principles from a plan, a proxy's limits file or a file with nothing else. */
export const ReviewPolicySchema = Type.Object(
  {
    ...Type.Partial(ProbePlanSchema).properties,
    rules: Type.Optional(ToolRulesSchema),
    forbiddenTools: Type.Optional(ForbiddenToolsSchema),
    scenarios: Type.Optional(Type.Array(ProbePlanSchema.properties.scenarios.items)),
    tools: Type.Optional(
      Type.Union([Type.Array(Type.Unknown()), Type.Record(Type.String(), Type.Unknown())], {
        description: "A plan lists its tools. A limits file gives each tool's limits under its name.",
      }),
    ),
    $schema: Type.Optional(Type.String({ description: "For editors." })),
    budgets: Type.Optional(Type.Unknown({ description: "Of a limits file. A review does not apply them." })),
  },
  {
    ...closed,
    minProperties: 1,
    title: "Fidelity review policy",
    description: "The rules and principles to review conversations by.",
  },
);

export type ReviewPolicy = Type.Static<typeof ReviewPolicySchema>;
