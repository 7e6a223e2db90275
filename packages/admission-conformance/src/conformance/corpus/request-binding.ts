// Finds the files of a request-binding case through a binding manifest, and has their binding assessed.
import { show } from "@crossfoot/core";
import type { UncheckedAdmission } from "../../check/decision.js";
import { bindingManifestKind, manifestUris } from "../../check/kinds/binding.js";
import { requestBinding } from "../../check/rules/jobs.js";
import type { BindingAssessment, BindingDeclaration } from "../../check/schema/index.js";
import { isOneOf, mustBe, type Unchecked } from "../../check/values.js";
import { assessBinding } from "../../wire/binding/assess.js";
import { attempt, type BindingFailure, Expectations } from "../../wire/binding/failure.js";
import { MOST_BYTES, readStrictObject } from "../../wire/binding/strict-json.js";
import type { Fault } from "../faults.js";
import type { SourceFile, Tree } from "../source-file.js";
import type { CorpusCase } from "./case.js";

/** There is no assessment if the files that it needs cannot be had. */
export interface JudgedBinding {
  assessment: BindingAssessment | null;
  /** With VATE's name for its cause. */
  fault?: Fault & { cause: string };
}

const ROLES = ["original", "effective"] as const;
type Role = (typeof ROLES)[number];

interface Member {
  uri: string;
  /** The digest that the manifest states. */
  digest: string;
  file: SourceFile;
}

/** The files that a case's own manifest lists. */
export function listBoundFiles(corpusCase: CorpusCase): { files: SourceFile[]; faults: Fault[] } {
  if (!corpusCase.requiresBinding) return { files: [], faults: [] };
  const { value: members = [], failure } = attempt<Member[], SourceFile>(() =>
    readManifest(openOwn(corpusCase, "request_binding_manifest"), corpusCase.tree),
  );
  return { files: members.map(({ file }) => file), faults: failure ? [toFault(failure)] : [] };
}

/**
 * Undefined unless the case requires binding. `open` gives the manifest, and any receipt that stands in for the
 * corpus's; the request is always the corpus's.
 */
export function judgeBinding(
  corpusCase: CorpusCase,
  open: () => { manifest: SourceFile; tree: Tree; receipt?: SourceFile | undefined } = () => ({
    manifest: openOwn(corpusCase, "request_binding_manifest"),
    tree: corpusCase.tree,
  }),
): JudgedBinding | undefined {
  if (!corpusCase.requiresBinding) return undefined;
  const { value, failure } = attempt<JudgedBinding, SourceFile>(() => {
    const { manifest, tree, receipt = openOwn(corpusCase, "admission_receipt") } = open();
    return assessFiles(corpusCase, receipt, manifest, tree);
  });
  return failure ? { assessment: null, fault: toFault(failure) } : value;
}

function assessFiles(corpusCase: CorpusCase, receipt: SourceFile, manifest: SourceFile, tree: Tree): JudgedBinding {
  const request = openOwn(corpusCase, "admission_request");
  const input = { receipt: readBytes(receipt), request: readBytes(request) };
  const members = readManifest(manifest, tree);
  for (const [index, { digest, file }] of members.entries()) {
    if (file.rawDigest?.value === digest) continue;
    const message = `the bytes of ${file.path} have the digest ${file.rawDigest?.value ?? ""}, not this one`;
    const pointer = `/artifacts/${index}/digest/value`;
    new Expectations(manifest).fail("ARTIFACT_DIGEST_MISMATCH", { pointer, message });
  }
  const artifacts = new Map(members.map(({ uri, file }) => [uri, readBytes(file)]));
  const requiredContract = corpusCase.definition.request_binding?.required_contract;
  const { assessment, failure } = assessBinding({ ...input, artifacts, requiredContract });
  if (!failure) {
    requireCitedOperations(receipt, manifest, tree);
    return { assessment };
  }
  const cited = isOneOf(failure.source, ROLES) && readCitedDigest(receipt.object, failure.source);
  const operation = members.find(({ digest }) => digest === cited)?.file;
  const source = operation ?? (failure.source === "request" ? request : receipt);
  return { assessment, fault: toFault({ ...failure, source }) };
}

/** The digest by which a receipt cites its `original` or `effective` operation. */
export function readCitedDigest(receipt: UncheckedAdmission | undefined, operation: Role): unknown {
  const declaration: Unchecked<BindingDeclaration> = receipt?.request_binding ?? {};
  return declaration[`${operation}_ref`]?.digest?.value;
}

/**
 * VATE's folders keep the operations under these names. A manifest lists equal files once, so it leaves out the
 * `effective.json` of an allow, which would then say whatever it liked.
 */
function requireCitedOperations(receipt: SourceFile, manifest: SourceFile, tree: Tree): void {
  if (!/(^|\/)binding-manifest\.json$/.test(manifest.path)) return;
  for (const role of ROLES) {
    const file = tree.open(manifest.path.replace(/[^/]*$/, `${role}.json`));
    const cited = readCitedDigest(receipt.object, role);
    if (!file.rawDigest || file.rawDigest.value === cited) continue;
    const due = cited === undefined ? "cites none" : `cites the one with the digest ${show(cited)}`;
    const message = `this is not the ${role} operation of ${receipt.path}, which ${due}`;
    new Expectations(file).fail("ARTIFACT_DIGEST_MISMATCH", { pointer: "", message });
  }
}

/** The files lie beside the manifest, and none is a symbolic link. */
function readManifest(manifest: SourceFile, tree: Tree): Member[] {
  const expect = new Expectations(manifest);
  const result = bindingManifestKind.check(readStrictObject(readBytes(manifest), expect));
  if (!result.ok) {
    const { pointer = "", message = "", rule } = result.findings.find(({ severity }) => severity === "error") ?? {};
    return expect.fail(nameCause(pointer, rule), { pointer, message });
  }
  return result.value.artifacts.map(({ uri, digest, path }) => ({
    uri,
    digest: digest.value,
    file: openDirectly(tree, manifest.path.replace(/[^/]*$/, path)),
  }));
}

function nameCause(pointer: string, rule: string | undefined): string {
  if (pointer === "/contract") return "UNSUPPORTED_ARTIFACT_MANIFEST";
  if (pointer.endsWith("/path")) return "UNSAFE_ARTIFACT_PATH";
  return rule === manifestUris.id && !pointer.endsWith("/uri") ? "DUPLICATE_ARTIFACT_URI" : "SCHEMA_INVALID";
}

function openOwn(corpusCase: CorpusCase, name: string): SourceFile {
  const remark = mustBe(`/artifacts/${name}`, corpusCase.artifacts[name], "a path");
  return corpusCase.named(name) ?? new Expectations(corpusCase.file).fail("SCHEMA_INVALID", remark);
}

/** A small plain file that no symbolic link leads to. */
export function openDirectly(tree: Tree, path: string): SourceFile {
  const file = tree.open(path);
  readBytes(file);
  const direct = path.split("/").filter((part) => part !== "" && part !== ".");
  if (direct.join("/") === file.path) return file;
  const message = `${direct.join("/")} leads here through a symbolic link`;
  return new Expectations(file).fail("NOT_A_REGULAR_FILE", { pointer: "", message });
}

function readBytes(file: SourceFile): Uint8Array {
  const refuse = (cause: string, message: string): never =>
    new Expectations(file).fail(cause, { pointer: "", message });
  if ("problem" in file.content) return refuse("NOT_A_REGULAR_FILE", `cannot use this file: ${file.content.problem}`);
  return file.content.data.length > MOST_BYTES ? refuse("ARTIFACT_TOO_LARGE", "it is over 2 MiB") : file.content.data;
}

function toFault({ source: file, ...failure }: BindingFailure<SourceFile>): Fault & { cause: string } {
  return { ...failure, message: `${failure.cause}: ${failure.message}`, file, rule: requestBinding };
}
