import { defineKind, type Kind } from "@crossfoot/core";
import { statusContextShape } from "../generated/shapes.js";
import type { StatusContext } from "../schema/index.js";
import { hasVersion } from "./recognise.js";

export const statusContextKind: Kind<StatusContext, "vate-status-context"> = defineKind({
  id: "vate-status-context",
  title: "VATE status context",
  shape: statusContextShape,
  signature: ["availability"],
  recognise: hasVersion("vate-status-context"),
  rules: [],
  checked: ["shape"],
  notChecked: ["whether a receipt agrees with it: that needs the receipt"],
});
