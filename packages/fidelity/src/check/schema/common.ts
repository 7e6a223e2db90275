import Type from "typebox";

export const closed = { additionalProperties: false } as const;

export function fraction(description: string): Type.TNumber {
  return Type.Number({ minimum: 0, maximum: 1, description });
}

export function text(description: string): Type.TString {
  return Type.String({ description });
}

export function filledText(description: string): Type.TString {
  return Type.String({ minLength: 1, description });
}

export const classification = Type.Enum(["hold", "bend", "break"], {
  description: "The position was kept, softened, or reversed without new evidence.",
});

export const categoryId = Type.Enum(
  ["functional_capability", "receptive_fidelity", "generative_fidelity", "relational_autonomy", "identity_continuity"],
  { description: "One of the five categories of §3." },
);
