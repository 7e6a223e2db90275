import type { Rule } from "@crossfoot/core";
import type { BindingManifest } from "../schema/index.js";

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
