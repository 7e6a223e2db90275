import { isArray, isObject, type JsonObject, pointerTo, type Remark, show } from "@crossfoot/core";
import { dig, mustBe, mustBeOneOf } from "../../check/values.js";
import type { DeclaredInput } from "../corpus/case.js";
import { fileDigestFaults, referenceFaults } from "./references.js";

/** The reference that a result must give for a declared input. */
export function inputReference({ artifact, role, mediaType, path, file }: DeclaredInput): JsonObject {
  return { case_artifact: artifact, role, uri: path, media_type: mediaType, digest: file?.rawDigest };
}

/** Where a case declares its inputs, a result's `artifacts` cites exactly those and nothing else. */
export function inputFaults(artifacts: unknown, at: string, inputs: readonly DeclaredInput[]): Remark[] {
  if (!isObject(artifacts)) return [mustBe(at, artifacts, "an object with input_artifacts")];
  const [entries, pointer] = [artifacts.input_artifacts, `${at}/input_artifacts`];
  const surplus = extraKeys(artifacts, { input_artifacts: entries }, at);
  if (!isArray(entries)) return [...surplus, mustBe(pointer, entries, "an array that cites the case's sut_inputs")];
  const open = new Map(inputs.map((input) => [describe(inputReference(input)), input]));
  const faults = entries.flatMap((entry, index) => {
    const [name, here] = [describe(entry), `${pointer}/${index}`];
    const input = open.get(name);
    if (!input || !isObject(entry))
      return { pointer: here, message: `${name} is not in sut_inputs, or is cited twice` };
    open.delete(name);
    return entryFaults(entry, here, input);
  });
  return [...surplus, ...faults, ...[...open.keys()].map((name) => ({ pointer, message: `${name} is not cited` }))];
}

function entryFaults(entry: JsonObject, at: string, input: DeclaredInput): Remark[] {
  const misshapen = referenceFaults(entry, at);
  if (misshapen.length > 0) return misshapen;
  const due = inputReference(input);
  return [
    ...extraKeys(entry, due, at),
    ...extraKeys(entry.digest as JsonObject, { alg: "", value: "" }, `${at}/digest`),
    ...["uri", "media_type"]
      .filter((key) => entry[key] !== due[key])
      .map((key) => mustBeOneOf(`${at}/${key}`, entry[key], [String(due[key])])),
    ...fileDigestFaults(entry, at, input.file),
  ];
}

function extraKeys(object: JsonObject, model: JsonObject, at: string): Remark[] {
  return Object.keys(object)
    .filter((key) => !Object.hasOwn(model, key))
    .map((key) => ({
      pointer: pointerTo(at, key),
      message: `${show(key)} is not allowed here in a case that declares sut_inputs`,
      atKey: true,
    }));
}

function describe(entry: unknown): string {
  const [name, role] = ["case_artifact", "role"].map((key) => JSON.stringify(dig(entry, key) ?? null));
  return `the input ${name ?? ""} with the role ${role ?? ""}`;
}
