import Type from "typebox";
import { closed, Count, Money, Text, Texts, Time, when } from "./common.js";
import { Approval, Party } from "./credentials.js";
import { disclosure, withheldIsNotDisclosed } from "./receipt-parts.js";

const SomeText = Type.Optional(Text);
const narrowing = { mode: Type.Literal("narrow"), require_new_permit: Type.Boolean(), supersedes: SomeText };
const limits = {
  max_redelegation_depth: Type.Optional(Count),
  tool_allowlist: Type.Optional(Texts),
  approval: Type.Optional(Approval),
};

const state = {
  state: Type.Enum(["active", "suspended", "revoked", "quarantined", "attenuated"]),
  last_changed_at: Time,
  reason: Text,
  effect: Type.Optional(
    Type.Object({
      ...narrowing,
      constraints: Type.Object({
        ...limits,
        resource: SomeText,
        max_amount_usd: Type.Optional(Type.Number({ minimum: 0 })),
      }),
    }),
  ),
};
const attenuatedHasEffect = when("state", ["attenuated"], ["effect"]);

const Entry = Type.Object({ id: Text, ...state }, { ...attenuatedHasEffect });
const entries = Type.Object({ passport: Entry, runtime: Entry, permit: Entry }, closed);
const head = { issuer: Party, generated_at: Time, next_update_at: Time };

export const StatusBundleSchema = Type.Object(
  { version: Type.Literal("asn-0.1"), ...head, delivery: Type.Enum(["pull", "stapled", "push"]), entries },
  { title: "VATE status bundle", description: "The state of an agent's passport, runtime and permit." },
);

export const StatusEventSchema = Type.Object(
  { version: Type.Literal("asn-event-0.1"), ...head, delivery: Type.Literal("push"), event_id: Text, entries },
  { title: "VATE status event", description: "A change of state that the issuer pushes." },
);

export const StatusEntrySchema = Type.Object(
  {
    version: Type.Literal("asn-entry-0.1"),
    ...head,
    delivery: Type.Literal("pull"),
    object_type: Type.Enum(["passport", "runtime", "permit"]),
    object_id: Text,
    ...state,
  },
  { title: "VATE status entry", description: "The state of one passport, runtime or permit.", ...attenuatedHasEffect },
);

export const AttenuationEffectSchema = Type.Object(
  {
    version: Type.Literal("app-effect-0.2"),
    ...narrowing,
    original_request_hash: SomeText,
    effective_request_hash: SomeText,
    changes: Type.Optional(
      Type.Array(
        Type.Object(
          {
            op: Type.Enum(["add", "remove", "replace"]),
            path: Text,
            reason_code: Text,
            ...disclosure,
            source_status_ref: SomeText,
            source_evidence_ref: SomeText,
          },
          withheldIsNotDisclosed,
        ),
      ),
    ),
    constraints: Type.Object(
      { ...limits, target_resource: SomeText, max_amount: Type.Optional(Money) },
      { minProperties: 1, allOf: [{ not: { required: ["max_amount_usd"] } }, { not: { required: ["resource"] } }] },
    ),
  },
  {
    title: "VATE attenuation effect",
    description: "How an attenuated status narrows what was permitted.",
    not: { required: ["effective_constraints"] },
  },
);

export type StatusBundle = Type.Static<typeof StatusBundleSchema>;
export type StatusEvent = Type.Static<typeof StatusEventSchema>;
export type StatusEntry = Type.Static<typeof StatusEntrySchema>;
export type AttenuationEffect = Type.Static<typeof AttenuationEffectSchema>;
