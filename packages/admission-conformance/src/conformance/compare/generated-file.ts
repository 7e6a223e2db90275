import { isObject, type Remark } from "@crossfoot/core";
import { dig, isGiven, isText, mustBe, mustBeOneOf } from "../../check/values.js";
import { generatedReceipt } from "../../check/rules/conformance.js";
import { uriWarnings } from "../blind-spots/results.js";
import { faultsIn, unreadable, type Fault } from "../fault.js";
import type { SourceFile } from "../source-file.js";
import { fileDigestFaults, referenceFaults } from "./references.js";
import type { ReceiptName } from "./requirements.js";
import type { Submission } from "./submission.js";

export const MEDIA_TYPES: Readonly<Record<ReceiptName, string>> = {
  admission_receipt: "application/vate-admission-receipt+json",
  post_execution_receipt: "application/vate-post-execution-receipt+json",
};

const A_LOCAL_PATH = "a path within the folder of the SUT results, without ..";

/** The generated receipt that `reference` cites, if it is a JSON object; and the reference's faults. */
export function openGenerated(
  { file: results, folder }: Submission,
  name: ReceiptName,
  reference: unknown,
  at: string,
): { file?: SourceFile; faults: Fault[] } {
  const faults = faultsIn(results, generatedReceipt, referenceFaults(reference, at));
  if (!isObject(reference)) return { faults };
  const { media_type: type } = reference;
  if (isText(type) && type !== MEDIA_TYPES[name]) {
    faults.push(...faultsIn(results, generatedReceipt, mustBeOneOf(`${at}/media_type`, type, [MEDIA_TYPES[name]])));
  }
  const path = localPathOf(reference, at);
  if (typeof path !== "string") return { faults: [...faults, ...faultsIn(results, generatedReceipt, path)] };
  const file = folder.open(path);
  if (!file.object) return { faults: [...faults, unreadable(file, generatedReceipt)] };
  faults.push(...faultsIn(results, generatedReceipt, fileDigestFaults(reference, at, file)));
  return { file, faults: [...faults, ...uriWarnings(results, reference, at, path)] };
}

/** The path of the file that a reference cites, from the folder of the SUT results; or what is wrong with it. */
export function localPathOf(reference: unknown, at: string): string | Remark {
  const localPath = dig(reference, "local_path");
  const path = localPath ?? dig(reference, "uri");
  if (isText(path) && !path.includes("://") && !path.startsWith("/") && !path.split("/").includes("..")) return path;
  return mustBe(
    `${at}/local_path`,
    localPath,
    isGiven(localPath) ? A_LOCAL_PATH : `given, unless uri is ${A_LOCAL_PATH}`,
  );
}
