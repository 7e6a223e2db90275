import Type from "typebox";
import { closed, count, risk, time } from "./common.js";

/** Crossfoot's own format, not the standard's: what `settle` needs to know beside the contract. */
export const OutcomeSchema = Type.Object(
  {
    format_version: Type.Optional(Type.Literal(1, { description: "The version of this format; 1 if absent." })),
    contract_id: Type.Optional(Type.String({ description: "May be left out if there is one contract." })),
    predicted_value: Type.Optional(
      Type.Unknown({ description: "What the agent said would happen. May be left out if the contract holds it." }),
    ),
    actual_value: Type.Unknown({ description: "What happened; null if that cannot be known." }),
    realized_risk: risk("What turned out to be at stake."),
    tolerance: Type.Optional(Type.Number({ minimum: 0, description: "How far off a number may be, and be correct." })),
    partial_tolerance: Type.Optional(Type.Number({ minimum: 0, description: "The same, for partially correct." })),
    salt: Type.Optional(Type.String({ description: "What opens a sealed prediction." })),
    delivered_at: Type.Optional(time("When the agent's result came.")),
    execution_time_ms: Type.Optional(count("The same, counted from declared_at.")),
  },
  { ...closed, title: "AAP outcome", description: "How the action of one contract turned out." },
);

export const PendingNoteSchema = Type.Partial(OutcomeSchema, {
  description: "A file of LEDGER.pending: the part of an outcome that is known before the rest.",
});

export type { Outcome, PendingNote } from "../../generated/types.js";
