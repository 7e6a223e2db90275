import { isArray } from "@crossfoot/core";
import type { Bytes } from "../../wire/binding/strict-json.js";
import { dig } from "../../check/values.js";
import { isFault, membersOf } from "../corpus/binding-manifest.js";
import type { CorpusCase } from "../corpus/case.js";
import type { SourceFile } from "../source-file.js";
import type { Result } from "./exchange.js";
import type { CaseInput } from "./protocol.js";

/** A file that SUT results cite, to be written beside them. */
export interface Attachment {
  /** From the folder of the results. */
  path: string;
  content: Bytes;
}

/** The cases do not cite their policy as a file, but each request has its digest, and VATE keeps it here. */
const POLICIES = "reference/request-binding/examples";

/** What a verifier is given to admit a bound request. */
export function bindingInput(corpusCase: CorpusCase): CaseInput {
  const request = corpusCase.named("admission_request")?.value;
  const references = dig(request, "evidence_refs");
  const digests = (isArray(references) ? references : []).map((reference) => dig(reference, "digest", "value"));
  const { tree } = corpusCase;
  const files = tree.list(POLICIES, "deep").map((path) => tree.open(path));
  const policy = files.find((file) => file.object && digests.includes(file.digest.value))?.value;
  return {
    request,
    now: dig(request, "issued_at"),
    operation: operationOf(corpusCase, "original"),
    ...(policy !== undefined && { policy }),
    // Two cases differ in nothing but this argument to the verifier, and only their receipts record it.
    require_new_permit: dig(corpusCase.named("admission_receipt")?.value, "attenuation", "require_new_permit") === true,
  };
}

/** Undefined if the case's receipt cites none, as a denial cites no effective operation. */
export function operationOf(corpusCase: CorpusCase, which: "original" | "effective"): unknown {
  const uri = dig(corpusCase.named("admission_receipt")?.value, "request_binding", `${which}_ref`, "uri");
  return filesOf(corpusCase).find(({ rawDigest }) => uri === `urn:sha256:${rawDigest?.value ?? ""}`)?.value;
}

/** The case's manifest and its files, and the reference to them that `compare` demands of a result. */
export function bindingAttachments(corpusCase: CorpusCase): {
  reference: Result["request_binding_artifacts"];
  attachments: Attachment[];
} {
  const files = filesOf(corpusCase);
  const [manifest] = files;
  if (!manifest?.rawDigest) return { reference: undefined, attachments: [] };
  const folder = `request-binding-${manifest.rawDigest.value.slice(0, 12)}`;
  const pathOf = ({ path }: SourceFile): string => path.replace(/^.*\//s, `${folder}/`);
  return {
    reference: { uri: pathOf(manifest), media_type: "application/json", digest: manifest.rawDigest },
    attachments: files.flatMap((file) =>
      "data" in file.content ? { path: pathOf(file), content: file.content.data } : [],
    ),
  };
}

/** The manifest, and then the files that it lists. */
function filesOf(corpusCase: CorpusCase): SourceFile[] {
  const manifest = corpusCase.named("request_binding_manifest");
  const members = manifest && membersOf(manifest, corpusCase.tree);
  return !members || isFault(members) ? [] : [manifest, ...members.map(({ file }) => file)];
}
