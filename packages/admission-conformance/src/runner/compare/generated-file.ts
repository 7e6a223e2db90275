import { isObject } from "@crossfoot/core";
import { isGiven, isText, mustBe, mustBeOneOf } from "../../gates/values.js";
import { generatedReceipt } from "../../rules/runner.js";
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
  const { media_type: type, local_path: localPath, uri } = reference;
  if (isText(type) && type !== MEDIA_TYPES[name]) {
    faults.push(...faultsIn(results, generatedReceipt, mustBeOneOf(`${at}/media_type`, type, [MEDIA_TYPES[name]])));
  }
  const path = localPath ?? uri;
  if (!isText(path) || path.includes("://") || path.startsWith("/") || path.split("/").includes("..")) {
    const wanted = isGiven(localPath) ? A_LOCAL_PATH : `given, unless uri is ${A_LOCAL_PATH}`;
    return {
      faults: [...faults, ...faultsIn(results, generatedReceipt, mustBe(`${at}/local_path`, localPath, wanted))],
    };
  }
  const file = folder.open(path);
  if (!file.object) return { faults: [...faults, unreadable(file, generatedReceipt)] };
  faults.push(...faultsIn(results, generatedReceipt, fileDigestFaults(reference, at, file)));
  return { file, faults: [...faults, ...uriWarnings(results, reference, at, path)] };
}
