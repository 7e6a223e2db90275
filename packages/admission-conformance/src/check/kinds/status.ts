import { defineKind, type Kind } from "@crossfoot/core";
import {
  attenuationEffectShape,
  statusBundleShape,
  statusContextShape,
  statusEntryShape,
  statusEventShape,
} from "../../generated/shapes.js";
import { period } from "../rules/time-order.js";
import type { AttenuationEffect, StatusBundle, StatusContext, StatusEntry, StatusEvent } from "../schema/index.js";
import { DATED } from "./credentials.js";
import { hasShortVersion, hasVersion } from "./recognise.js";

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

export const statusBundleKind: Kind<StatusBundle, "vate-status-bundle"> = defineKind({
  ...DATED,
  id: "vate-status-bundle",
  title: "VATE status bundle",
  shape: statusBundleShape,
  signature: [],
  recognise: hasShortVersion("asn"),
  rules: [period("generated_at", "next_update_at")],
});

export const statusEventKind: Kind<StatusEvent, "vate-status-event"> = defineKind({
  ...DATED,
  id: "vate-status-event",
  title: "VATE status event",
  shape: statusEventShape,
  signature: [],
  recognise: hasVersion("asn-event"),
  rules: [period("generated_at", "next_update_at")],
});

export const statusEntryKind: Kind<StatusEntry, "vate-status-entry"> = defineKind({
  ...DATED,
  id: "vate-status-entry",
  title: "VATE status entry",
  shape: statusEntryShape,
  signature: [],
  recognise: hasVersion("asn-entry"),
  rules: [period("generated_at", "next_update_at")],
});

export const attenuationEffectKind: Kind<AttenuationEffect, "vate-attenuation-effect"> = defineKind({
  id: "vate-attenuation-effect",
  title: "VATE attenuation effect",
  shape: attenuationEffectShape,
  signature: [],
  recognise: hasVersion("app-effect"),
  rules: [],
  checked: ["shape"],
  notChecked: ["that it only narrows: that needs the permit"],
});
