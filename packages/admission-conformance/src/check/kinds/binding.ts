import { defineKind, type Kind } from "@crossfoot/core";
import { bindingManifestShape, operationShape } from "../../generated/shapes.js";
import { manifestUris } from "../rules/binding-manifest.js";
import type { BindingManifest, Operation } from "../schema/index.js";

export const operationKind: Kind<Operation, "vate-operation"> = defineKind({
  id: "vate-operation",
  title: "VATE operation",
  shape: operationShape,
  signature: ["preimage_profile"],
  recognise: ({ preimage_profile: profile, digest }) => startsWith(profile, "vate-") && digest === undefined,
  rules: [],
  checked: ["shape"],
  notChecked: ["that a receipt is bound to it: that needs the receipt and the request"],
});

export const bindingManifestKind: Kind<BindingManifest, "vate-binding-manifest"> = defineKind({
  id: "vate-binding-manifest",
  title: "VATE binding manifest",
  shape: bindingManifestShape,
  signature: [],
  recognise: ({ contract }) => startsWith(contract, "vate-request-binding-artifact-manifest"),
  rules: [manifestUris],
  checked: ["shape", "each URI against its digest"],
  notChecked: ["its digests: that needs the files that it lists"],
});

function startsWith(value: unknown, prefix: string): boolean {
  return typeof value === "string" && value.startsWith(prefix);
}
