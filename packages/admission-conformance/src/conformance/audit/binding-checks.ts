import { isObject, type JsonObject, show } from "@crossfoot/core";
import { assessBinding } from "../../wire/binding/assess.js";
import type { Bytes } from "../../wire/binding/strict-json.js";
import { sameValue } from "../../check/canonical/equal.js";
import { dig, mustBe } from "../../check/values.js";
import type { BindingAssessment } from "../../check/schema/index.js";
import { localPathOf } from "../compare/generated-file.js";
import { referenceFaults } from "../compare/references.js";
import type { Result, Submission } from "../compare/submission.js";
import { bindingFault, type BindingFault, bytesOf, isFault, membersOf } from "../corpus/binding-manifest.js";
import type { CorpusCase } from "../corpus/case.js";
import { type ArtifactMode, GENERATED_MODE } from "../reports/vocabulary.js";
import type { SourceFile, Tree } from "../source-file.js";

/** There is no assessment if the files that it needs cannot be had. */
export interface JudgedBinding {
  assessment: BindingAssessment | null;
  fault?: BindingFault | undefined;
}

type Opened = SourceFile | BindingFault;

/** The binding of the corpus's own receipt, if the case requires one. */
export function corpusBinding(corpusCase: CorpusCase): JudgedBinding | undefined {
  if (!corpusCase.requiresBinding) return undefined;
  const [receipt, manifest] = [own(corpusCase, "admission_receipt"), own(corpusCase, "request_binding_manifest")];
  return judgeBinding(corpusCase, receipt, manifest, corpusCase.tree);
}

/** A result brings its own manifest, and in the generated mode its own receipt. The request is always the corpus's. */
export function submittedBinding(
  corpusCase: CorpusCase,
  submission: Submission,
  result: Result | undefined,
  mode: ArtifactMode,
): JudgedBinding | undefined {
  if (!corpusCase.requiresBinding) return undefined;
  const { fields, pointer }: Result = result ?? { fields: {}, pointer: "/results" };
  const manifest = submitted(submission, fields.request_binding_artifacts, `${pointer}/request_binding_artifacts`);
  const [reference, at] = [
    dig(fields, "generated_artifacts", "admission_receipt"),
    `${pointer}/generated_artifacts/admission_receipt`,
  ];
  const receipt =
    mode === GENERATED_MODE ? submitted(submission, reference, at, "RECEIPT") : own(corpusCase, "admission_receipt");
  return judgeBinding(corpusCase, receipt, manifest, submission.folder);
}

function own(corpusCase: CorpusCase, name: string): Opened {
  const remark = mustBe(`/artifacts/${name}`, corpusCase.artifacts[name], "a path");
  return corpusCase.named(name) ?? bindingFault(corpusCase.file, "SCHEMA_INVALID", remark);
}

function submitted({ file: results, folder }: Submission, reference: unknown, at: string, what = "MANIFEST"): Opened {
  const [misshapen] = referenceFaults(reference, at);
  if (misshapen) return bindingFault(results, "SCHEMA_INVALID", misshapen);
  const { media_type: type, digest }: JsonObject = isObject(reference) ? reference : {};
  if (what === "MANIFEST" && type !== "application/json")
    return bindingFault(results, "SCHEMA_INVALID", mustBe(`${at}/media_type`, type, "application/json"));
  const path = localPathOf(reference, at);
  if (typeof path !== "string") return bindingFault(results, "UNSAFE_ARTIFACT_PATH", path);
  const file = folder.open(path);
  const bytes = bytesOf(file, path);
  if (isFault(bytes)) return bytes;
  if (sameValue(digest, file.rawDigest)) return file;
  const wanted = `that of ${path}, sha-256 ${file.rawDigest?.value ?? ""}, with no other key`;
  return bindingFault(results, `${what}_DIGEST_MISMATCH`, mustBe(`${at}/digest`, digest, wanted));
}

function judgeBinding(corpusCase: CorpusCase, receiptFile: Opened, manifest: Opened, tree: Tree): JudgedBinding {
  const unassessed = (fault: BindingFault): JudgedBinding => ({ assessment: null, fault });
  const requestFile = own(corpusCase, "admission_request");
  if (isFault(manifest)) return unassessed(manifest);
  if (isFault(receiptFile)) return unassessed(receiptFile);
  if (isFault(requestFile)) return unassessed(requestFile);
  const [receipt, request, members] = [bytesOf(receiptFile), bytesOf(requestFile), membersOf(manifest, tree)];
  if (isFault(receipt)) return unassessed(receipt);
  if (isFault(request)) return unassessed(request);
  if (isFault(members)) return unassessed(members);

  const artifacts = new Map<string, Bytes>();
  for (const { uri, digest, pointer, file } of members) {
    const actual = file.rawDigest?.value;
    if ("data" in file.content && actual === digest) artifacts.set(uri, file.content.data);
    else {
      const message = `the bytes of ${file.path} have the digest ${actual ?? ""}, not this one`;
      return unassessed(bindingFault(manifest, "ARTIFACT_DIGEST_MISMATCH", { pointer, message }));
    }
  }
  const requiredContract = String(dig(corpusCase.fields, "request_binding", "required_contract"));
  const { assessment, failure } = assessBinding({ receipt, request, artifacts, requiredContract });
  if (!failure) {
    const stray = strayOperation(receiptFile, manifest, tree);
    return stray ? unassessed(stray) : { assessment };
  }
  const { source, cause, ...remark } = failure;
  const uri = dig(receiptFile.object, "request_binding", `${source}_ref`, "uri");
  const operation = members.find((member) => member.uri === uri)?.file;
  return {
    assessment,
    fault: bindingFault(operation ?? (source === "request" ? requestFile : receiptFile), cause, remark),
  };
}

/**
 * VATE's folders keep the operations under these names. A manifest lists equal files once, so it leaves out the
 * `effective.json` of an allow, which would then say whatever it liked.
 */
function strayOperation(receipt: SourceFile, manifest: SourceFile, tree: Tree): BindingFault | undefined {
  if (!/(^|\/)binding-manifest\.json$/.test(manifest.path)) return undefined;
  for (const role of ["original", "effective"]) {
    const file = tree.open(manifest.path.replace(/[^/]*$/, `${role}.json`));
    const cited = dig(receipt.object, "request_binding", `${role}_ref`, "digest", "value");
    if (!file.rawDigest || file.rawDigest.value === cited) continue;
    const due = cited === undefined ? "cites none" : `cites the one with the digest ${show(cited)}`;
    const message = `this is not the ${role} operation of ${receipt.path}, which ${due}`;
    return bindingFault(file, "ARTIFACT_DIGEST_MISMATCH", { pointer: "", message });
  }
  return undefined;
}
