import { defineKind, type Kind, type Rule } from "@crossfoot/core";
import { bindingManifestShape, operationShape } from "../../generated/shapes.js";
import type { BindingManifest, Operation } from "../schema/index.js";

export const manifestUris: Rule<BindingManifest> = {
  id: "vate/binding-manifest",
  severity: "error",
  basis: "standard",
  citation: "VATE request binding v1",
  summary: "Each file in a binding manifest is listed once, under the URI of its own digest",
  explanation: "A receipt finds its files by their URIs, and each URI is urn:sha256: followed by the file's digest.",
  check({ artifacts }, context) {
    artifacts.forEach(({ uri, digest }, index) => {
      const [pointer, expected] = [`/artifacts/${index}/uri`, `urn:sha256:${digest.value}`];
      if (uri !== expected)
        context.report({ pointer, message: "uri does not end in the digest", expected, actual: uri });
      else if (artifacts.findIndex((one) => one.uri === uri) < index)
        context.report({ pointer: `/artifacts/${index}`, message: "an earlier entry has this uri" });
    });
  },
};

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
