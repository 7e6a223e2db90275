// What Crossfoot notes beside the records, so that its figures and findings can be made again.
import Type from "typebox";
import { closed, count, time } from "./common.js";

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
    figures: Type.Array(Type.Object({ method: Type.String(), value: Type.Optional(Type.Number()) })),
  },
  { description: "What a reputation report or page was made from, beside the ledger." },
);

export const OrderSchema = Type.Object(
  {
    records: Type.Optional(count("How many of the first records that is true of. All of them by default.")),
    published: Type.Optional(Type.Array(count("The ledger's records when a checkpoint or an export was published."))),
  },
  { ...closed, description: "Says that records come in the order in which they were appended to one ledger." },
);

export type { CalibrationNote, Order, ReportRecipe, WindowNotes } from "../../generated/types.js";
