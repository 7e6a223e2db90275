import Type from "typebox";
import { closed, Count, Time, when } from "./common.js";

export const StatusContextSchema = Type.Object(
  {
    version: Type.Literal("vate-status-context-2026-09"),
    source: Type.Literal("status_bundle"),
    required: Type.Boolean(),
    availability: Type.Enum(["available", "unavailable"]),
    status: Type.Optional(Type.Enum(["active", "revoked"])),
    source_issued_at: Type.Optional(Time),
    checked_at: Time,
    max_age_seconds: Type.Optional(Count),
  },
  {
    ...closed,
    title: "VATE status context",
    description: "What a verifier found when it looked up a status: whether the source answered, and with what.",
    allOf: [
      when("availability", ["available"], ["status", "source_issued_at", "max_age_seconds"]),
      { ...when("availability", ["unavailable"], []), then: { not: { required: ["status"] } } },
    ],
  },
);

export type StatusContext = Type.Static<typeof StatusContextSchema>;
