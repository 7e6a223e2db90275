import Type from "typebox";
import { closed, count, day, protectedClasses } from "./common.js";

const run = Type.Object(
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
  { measuredOn: day("When the runs took place."), protectedClasses, runs: Type.Array(run, { minItems: 1 }) },
  { ...closed, title: "Counts file", description: "The outcome of runs that were scored elsewhere." },
);

export type Counts = Type.Static<typeof CountsSchema>;
export type RunCounts = Type.Static<typeof run>;
