import { isArray } from "@crossfoot/core";
import { digestOf, type Digest } from "../../check/canonical/digest.js";
import { dig, isText } from "../../check/values.js";
import type { CorpusCase, Entry } from "../corpus/case.js";
import type { SourceFile } from "../source-file.js";

/** Ties a context fixture to the request or receipt that it was judged for. */
export interface Binding {
  role: string;
  source_artifact: string;
  path?: string;
  evidence_type?: string;
  value?: string;
  digest?: Digest;
}

export interface RequiredEntry {
  case_artifact: string;
  kind: string;
  file: SourceFile | undefined;
  context_bindings?: Binding[];
}

/** The corpus files that a SUT result must cite under `artifacts`. */
export interface Requirements {
  receipts: { name: ReceiptName; file: SourceFile | undefined }[];
  verification_context: RequiredEntry[];
  proof_artifacts: RequiredEntry[];
}

export const RECEIPT_NAMES = ["admission_receipt", "post_execution_receipt"] as const;
export type ReceiptName = (typeof RECEIPT_NAMES)[number];
export const PROOF_INPUTS = ["proof_package", "detached_payload", "trust_bundle"];

export function requirementsOf(corpusCase: CorpusCase): Requirements {
  const entry = (name: unknown, kind: unknown): RequiredEntry[] =>
    isText(name) && isText(kind) ? [{ case_artifact: name, kind, file: corpusCase.cited(name) }] : [];
  return {
    receipts: RECEIPT_NAMES.filter((name) => name in corpusCase.artifacts).map((name) => ({
      name,
      file: corpusCase.named(name),
    })),
    verification_context: corpusCase.block("al2_context_checks").flatMap((check) =>
      entry(check.fields.artifact, check.fields.kind).map((one) => ({
        ...one,
        context_bindings: bindingsOf(corpusCase, check),
      })),
    ),
    proof_artifacts: corpusCase
      .block("jose_checks")
      .flatMap(({ fields }) => PROOF_INPUTS.flatMap((input) => entry(fields[input], `jose_${input}`))),
  };
}

function bindingsOf(corpusCase: CorpusCase, { fields: { artifact, kind } }: Entry): Binding[] {
  const wholeFile = (name: string): Binding[] => {
    const file = corpusCase.named(name);
    return file?.object ? [{ role: name, source_artifact: name, digest: file.rawDigest }] : [];
  };
  const receiptField = (block: string, role: string): Binding[] => {
    const value = dig(corpusCase.named("admission_receipt")?.object, block, role);
    return isText(value) ? [{ role, source_artifact: "admission_receipt", path: `${block}.${role}`, value }] : [];
  };
  const type = evidenceTypeOf(corpusCase.cited(artifact)?.object, kind);
  const evidence = (name: string, list: string): Binding[] => {
    const items = dig(corpusCase.named(name)?.object, list);
    return (isArray(items) ? items : []).flatMap((item, index) =>
      type && dig(item, "type") === type
        ? [
            {
              role: "evidence",
              source_artifact: name,
              path: `${list}[${index}]`,
              evidence_type: type,
              digest: digestOf(item),
            },
          ]
        : [],
    );
  };
  return [
    ...wholeFile("admission_receipt"),
    ...receiptField("request", "transaction_id"),
    ...wholeFile("admission_request"),
    ...(kind === "binding" ? receiptField("subject", "runtime") : []),
    ...evidence("admission_receipt", "evidence"),
    ...evidence("admission_request", "evidence_refs"),
  ];
}

function evidenceTypeOf(context: unknown, kind: unknown): string | undefined {
  const source = dig(context, "source");
  if (source === "runtime_attestation" || source === "status_bundle") return source;
  if (kind === "binding" && dig(context, "binding") === "runtime") return "runtime_attestation";
  return kind === "replay" ? "admission_request" : undefined;
}
