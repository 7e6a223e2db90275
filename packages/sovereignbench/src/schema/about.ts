import Type from "typebox";
import { provenanceFields, systemFields, testSetFields, text } from "./common.js";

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

export type About = Type.Static<typeof AboutSchema>;
