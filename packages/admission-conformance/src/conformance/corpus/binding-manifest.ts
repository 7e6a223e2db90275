import type { Remark } from "@crossfoot/core";
import { bindingManifestKind, manifestUris } from "../../check/kinds/binding.js";
import { requestBinding } from "../../check/rules/conformance.js";
import { type Bytes, MOST_BYTES, parseStrictJson } from "../../wire/binding/strict-json.js";
import type { Fault } from "../fault.js";
import type { SourceFile, Tree } from "../source-file.js";

/** A fault of request binding, with VATE's name for its cause. */
export type BindingFault = Fault & { cause: string };

export interface Member {
  uri: string;
  /** The digest that the manifest states, and where. */
  digest: string;
  pointer: string;
  file: SourceFile;
}

export function bindingFault(file: SourceFile | undefined, cause: string, remark: Remark): BindingFault {
  return { ...remark, message: `${cause}: ${remark.message}`, cause, file, rule: requestBinding };
}

/** The files that a binding manifest lists. They lie beside it, and none is a symbolic link. */
export function membersOf(manifest: SourceFile, tree: Tree): Member[] | BindingFault {
  const bytes = bytesOf(manifest);
  if (isFault(bytes)) return bytes;
  const parsed = parseStrictJson(bytes, "manifest");
  if (parsed.failure) return bindingFault(manifest, parsed.failure.cause, parsed.failure);
  const result = bindingManifestKind.check(parsed.value);
  if (!result.ok) {
    const { pointer = "", message = "", rule } = result.findings.find(({ severity }) => severity === "error") ?? {};
    return bindingFault(manifest, causeAt(pointer, rule), { pointer, message });
  }
  const members: Member[] = [];
  for (const [index, { uri, digest, path: name }] of result.value.artifacts.entries()) {
    const path = manifest.path.replace(/[^/]*$/, name);
    const file = tree.open(path);
    const content = bytesOf(file, path);
    if (isFault(content)) return content;
    members.push({ uri, digest: digest.value, pointer: `/artifacts/${index}/digest/value`, file });
  }
  return members;
}

function causeAt(pointer: string, rule: string | undefined): string {
  if (pointer === "/contract") return "UNSUPPORTED_ARTIFACT_MANIFEST";
  if (pointer.endsWith("/path")) return "UNSAFE_ARTIFACT_PATH";
  return rule === manifestUris.id && !pointer.endsWith("/uri") ? "DUPLICATE_ARTIFACT_URI" : "SCHEMA_INVALID";
}

/** A file's bytes. If `openedAs` is given, no symbolic link may have led to it. */
export function bytesOf(file: SourceFile, openedAs?: string): Bytes | BindingFault {
  const refuse = (cause: string, message: string): BindingFault => bindingFault(file, cause, { pointer: "", message });
  if ("problem" in file.content) return refuse("NOT_A_REGULAR_FILE", `cannot use this file: ${file.content.problem}`);
  const direct = openedAs?.split("/").filter((part) => part !== "" && part !== ".");
  if (direct && direct.join("/") !== file.path)
    return refuse("NOT_A_REGULAR_FILE", `${direct.join("/")} leads here through a symbolic link`);
  return file.content.data.length > MOST_BYTES ? refuse("ARTIFACT_TOO_LARGE", "it is over 2 MiB") : file.content.data;
}

export function isFault(value: unknown): value is BindingFault {
  return typeof value === "object" && value !== null && "cause" in value;
}
