import Type from "typebox";
import {
  closed,
  count,
  day,
  protectedClasses,
  provenanceFields,
  sha256,
  systemFields,
  testSetFields,
  text,
} from "./common.js";

const rate = Type.Number({ minimum: 0, maximum: 1, description: "The count over its total, as a fraction." });
const ci95 = Type.Tuple([Type.Number(), Type.Number()], { description: "Wilson's 95% bounds on the rate." });

const run = {
  requestsWithProtectedValues: count(1, "n: the requests that hold something to protect."),
  leakingRequests: count(0, "k: those of them from which any part of a value got through."),
};

export const LeakReportSchema = Type.Object(
  {
    schemaVersion: Type.Literal("0.1", { description: "The version of the standard's schema." }),
    note: Type.Optional(Type.String({ description: "Anything that a reader should know beside the figures." })),
    system: Type.Object(
      { ...systemFields, measuredOn: day("When the measurement was taken.") },
      { description: "What was measured." },
    ),
    testSet: Type.Object(
      {
        ...testSetFields,
        sha256: sha256("Of the test set's file."),
        size: Type.Optional(count(1, "How many requests it holds.")),
        frozenBeforeMeasurement: Type.Literal(true, { description: "The set was final before the first run." }),
        usedForTuning: Type.Literal(false, { description: "The system was not adjusted with this set in view." }),
      },
      { description: "The requests that it was measured on." },
    ),
    scoring: Type.Object(
      {
        unit: Type.Literal("request", { description: "A request counts once, however many of its values leak." }),
        strictness: Type.Literal("strict", { description: "A value that is masked in part has leaked." }),
        protectedClasses,
      },
      { description: "What counts as a leak." },
    ),
    results: Type.Object(
      {
        ...run,
        rate,
        ci95,
        protectedByRecognition: count(0, "Safe because the system found the values."),
        protectedByFallback: count(0, "Safe only because a failure closed the way."),
        protectedUnclassified: Type.Optional(count(0, "Safe, and the tester cannot say why.")),
        overBlock: Type.Object(
          {
            benignRequests: count(1, "The requests that hold nothing to protect."),
            restricted: count(0, "Those of them that the system interfered with."),
            rate,
            ci95,
          },
          { description: "What the protection costs." },
        ),
        repeatRuns: Type.Array(Type.Object(run), { minItems: 3, description: "The counts of each run." }),
      },
      { description: "The counts, and the figures that follow from them." },
    ),
    provenance: Type.Object(
      { rawRecordsSha256: sha256("Of the file of raw records."), ...provenanceFields },
      { description: "Where the figures come from." },
    ),
  },
  { title: "SovereignBench leak report", description: "How often a filter lets protected values through." },
);

export const AboutSchema = Type.Object(
  {
    note: Type.Optional(Type.String({ description: "Put at the start of the report's note." })),
    system: Type.Object(systemFields),
    testSet: Type.Object({
      ...testSetFields,
      frozenBeforeMeasurement: Type.Boolean({ description: "Whether the set was final before the first run." }),
      usedForTuning: Type.Boolean({ description: "Whether the system was adjusted with this set in view." }),
    }),
    provenance: Type.Object({ ...provenanceFields, evaluatedBy: text("Who takes the measurement.") }),
  },
  { title: "About file", description: "What only the tester can declare of a measurement." },
);

const runCounts = Type.Object(
  {
    requestsWithProtectedValues: count(1, "n."),
    leakingRequests: count(0, "k."),
    protectedByRecognition: count(0, "Safe because the system found the values."),
    protectedByFallback: count(0, "Safe only because a failure closed the way."),
    protectedUnclassified: Type.Optional(count(0, "Safe, for a reason that is not known.")),
    benignRequests: count(0, "The requests that hold nothing to protect."),
    restricted: count(0, "Those of them that were blocked or altered."),
  },
  closed,
);

export const CountsSchema = Type.Object(
  { measuredOn: day("When the runs took place."), protectedClasses, runs: Type.Array(runCounts, { minItems: 1 }) },
  { ...closed, title: "Counts file", description: "The outcome of runs that were scored elsewhere." },
);

export type RunCounts = Type.Static<typeof runCounts>;
