import Type from "typebox";

export const closed = { additionalProperties: false } as const;

export function text(description: string): Type.TString {
  return Type.String({ minLength: 1, description });
}

export function count(minimum: number, description: string): Type.TInteger {
  return Type.Integer({ minimum, description });
}

export function sha256(description: string): Type.TString {
  return Type.String({ pattern: "^[0-9a-f]{64}$", title: "a SHA-256 hash: 64 lower-case hex digits", description });
}

export function day(description: string): Type.TString {
  return Type.String({ pattern: String.raw`^\d{4}-\d{2}-\d{2}$`, title: "a day, as in 2026-03-01", description });
}

export const systemFields = {
  name: text("The filter or gateway."),
  version: text("Its release number."),
  build: text("The commit or build that ran."),
  channel: Type.Enum(["release", "development"], { description: "Whether that build was released." }),
  configuration: text("Every setting that bears on what is masked or where it goes."),
};

export const testSetFields = {
  name: text("What the set is known as."),
  languages: Type.Array(Type.String(), { minItems: 1, description: "The languages of its requests." }),
  origin: Type.Enum(["synthetic", "real", "mixed"], { description: "Where its requests come from." }),
};

export const provenanceFields = {
  evaluatedBy: Type.Optional(Type.String({ description: "Who took the measurement." })),
  independent: Type.Boolean({ description: "False when the system's own makers did." }),
};

export const protectedClasses = Type.Array(text("A class, such as EMAIL_ADDRESS."), {
  minItems: 1,
  description: "The classes of value that must not get through.",
});
