// What Crossfoot writes beside its figures, so that they can be made again.
import Type from "typebox";
import { time } from "./common.js";

export const CalibrationNoteSchema = Type.Object(
  { method: Type.String(), history: Type.Integer({ minimum: 0, maximum: 2 ** 53 - 1 }), checksum: Type.Number() },
  { description: "A verification's outcome_result.calibration: the method and the earlier calls behind its delta." },
);

export const WindowNotesSchema = Type.Object(
  { methods: Type.Optional(Type.Array(Type.String())), questions: Type.Optional(Type.String()) },
  {
    description:
      "In a reputation's verification_window: methods other than the default ones, and the questions' digest.",
  },
);

export const ReportRecipeSchema = Type.Object(
  {
    agent: Type.String(),
    basis: Type.Object({
      computedAt: time("The present, when it was made."),
      from: Type.Optional(time("The start of the period.")),
      tokenCost: Type.Optional(Type.Number({ exclusiveMinimum: 0 })),
      records: Type.Optional(Type.Integer({ description: "The agent's contracts and verifications in the ledger." })),
      questions: Type.Optional(Type.String({ description: "The digest of the buyer's questions." })),
      stamps: Type.Optional(Type.Array(time("The time of a trusted stamp."))),
    }),
    figures: Type.Array(Type.Object({ method: Type.String() })),
  },
  { description: "What a reputation report or page was made from, beside the ledger." },
);

export type { CalibrationNote, ReportRecipe, WindowNotes } from "../../generated/types.js";
