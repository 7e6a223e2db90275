import { inputReference } from "../compare/inputs.js";
import { requirementsOf } from "../compare/requirements.js";
import type { CorpusCase } from "../corpus/case.js";
import type { SourceFile } from "../source-file.js";
import type { Result } from "./exchange.js";

const RECEIPT_TYPES = {
  admission_receipt: "application/vate-admission-receipt+json",
  post_execution_receipt: "application/vate-post-execution-receipt+json",
};

/** The references to corpus files that `compare` demands of a result, by the very function that demands them. */
export function artifactsOf(corpusCase: CorpusCase): NonNullable<Result["artifacts"]> {
  const { inputs } = corpusCase;
  if (inputs.length > 0) return { input_artifacts: inputs.map(inputReference) } as NonNullable<Result["artifacts"]>;
  const { receipts, ...lists } = requirementsOf(corpusCase);
  const artifacts: Record<string, unknown> = {};
  for (const { name, file } of receipts) artifacts[name] = referenceTo(file, RECEIPT_TYPES[name]);
  for (const [name, entries] of Object.entries(lists)) {
    // Two checks may cite one file, and a repeated entry fails the case.
    const distinct = new Map(entries.map((entry) => [`${entry.kind} ${entry.case_artifact}`, entry]));
    const references = [...distinct.values()].map(({ file, ...rest }) => ({
      ...rest,
      ...referenceTo(file, "application/json"),
    }));
    if (references.length > 0) artifacts[name] = references;
  }
  return artifacts;
}

function referenceTo(file: SourceFile | undefined, media_type: string): object | undefined {
  return file && { uri: file.path, media_type, digest: file.rawDigest };
}
