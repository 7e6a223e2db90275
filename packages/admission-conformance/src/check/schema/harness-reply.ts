import Type from "typebox";
import { AnyObject, Text, Texts } from "./common.js";
import { Checks } from "./sut-results.js";

export const HarnessReplySchema = Type.Object(
  {
    id: Text,
    status: Type.Optional(Type.Enum(["completed", "skipped", "error"])),
    outcome: Type.Optional(Text),
    should_execute: Type.Optional(Type.Boolean()),
    reason_codes: Type.Optional(Texts),
    effective: Type.Optional(AnyObject),
    checks: Type.Optional(Checks),
    limitations: Type.Optional(Texts),
    observes: Type.Optional(Type.Boolean()),
  },
  {
    title: "reply to crossfoot vate test",
    if: { properties: { status: { const: "completed" } } },
    then: { required: ["outcome", "should_execute", "reason_codes"] },
  },
);

export type HarnessReply = Type.Static<typeof HarnessReplySchema>;
