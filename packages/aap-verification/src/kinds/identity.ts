import { defineKind, type Kind } from "@crossfoot/core";
import { identityShape } from "../generated/shapes.js";
import { createdInPast } from "../rules/future-time.js";
import type { Identity } from "../schema/index.js";

export const identityKind: Kind<Identity, "aap-identity"> = defineKind({
  id: "aap-identity",
  title: "AAP identity",
  shape: identityShape,
  signature: ["model_reference", "change_log", "specialization"],
  rules: [createdInPast],
  checked: ["shape", "dates"],
  notChecked: ["who issued it: the standard has no signatures"],
});
