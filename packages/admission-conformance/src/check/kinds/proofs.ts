import { defineKind, type JsonObject, type Kind, type Remark, type Rule } from "@crossfoot/core";
import { artifactReferenceShape, evidenceReferenceShape, proofPackageShape } from "../../generated/shapes.js";
import { digestOfBytes } from "../canonical/digest.js";
import { describeDifferences, sameValue } from "../canonical/equal.js";
import { canonicalJson } from "../canonical/stringify.js";
import { orderPeriod } from "../rules/time-order.js";
import type { ArtifactReference, EvidenceReference, ProofPackage } from "../schema/index.js";
import { decodeBase64url, encodeBase64url, isBase64url, mustBe, type Unchecked } from "../values.js";
import { isEvidenceType } from "../vocabulary.js";
import { hasVersion } from "./recognise.js";

/** The first of a package's encodings that does not follow from its header and from `payload`, which is in base64url. */
export function findWrongEncoding(proof: JsonObject, payload: string): Remark | undefined {
  const header = encodeBase64url(canonicalJson(proof.protected));
  const due = {
    protected_b64u: header,
    detached_payload_b64u: payload,
    detached_payload_sha256: digestOfBytes(decodeBase64url(payload)),
    signing_input_sha256: digestOfBytes(`${header}.${payload}`),
  };
  const [field, expected] = Object.entries(due).find(([name, value]) => !sameValue(proof[name], value)) ?? [];
  if (field === undefined) return undefined;
  return describeDifferences(expected, proof[field], `/${field}`, "the header and payload")[0];
}

const proofEncodings: Rule<ProofPackage> = {
  id: "vate/proof-encodings",
  severity: "error",
  basis: "arithmetic",
  summary: "A proof package's encodings and digests agree with each other",
  explanation:
    "protected_b64u must encode the canonical header. The two digests are computed again: one from the payload that the package carries, and one from the encoded header and payload joined by a dot.",
  check(proof, context) {
    const garbled = (["detached_payload_b64u", "signature_b64u"] as const).find((key) => !isBase64url(proof[key]));
    const fault = garbled
      ? mustBe(`/${garbled}`, proof[garbled], "unpadded base64url")
      : findWrongEncoding(proof, proof.detached_payload_b64u);
    if (fault) context.report(fault);
  },
};

const usableProof: Rule<ProofPackage> = {
  id: "vate/unusable-proof",
  severity: "warning",
  basis: "judgement",
  summary: "A proof package's header is one that a verifier can accept",
  explanation: "Verifiers refuse the algorithm none and any crit extension. The corpus has such packages on purpose.",
  check({ protected: { alg, crit } }, context) {
    if (alg === "none") context.report(mustBe("/protected/alg", alg, "a signature algorithm"));
    else if (crit?.length) context.report(mustBe("/protected/crit", crit, "absent, since no extension is understood"));
  },
};

const UNSEEN = "its digest: that needs the document that it cites";

export const proofPackageKind: Kind<ProofPackage, "vate-proof-package"> = defineKind({
  id: "vate-proof-package",
  title: "VATE JOSE proof package",
  shape: proofPackageShape,
  signature: ["protected_b64u"],
  // A package's payload has the same version.
  recognise: (record) => hasVersion("vate-jose-proof-fixture")(record) && !("subject" in record),
  rules: [proofEncodings, usableProof],
  checked: ["shape", "its encodings and digests against each other"],
  notChecked: ["its signature: that needs the signer's key"],
});

export const evidenceReferenceKind: Kind<EvidenceReference, "vate-evidence-reference"> = defineKind({
  id: "vate-evidence-reference",
  title: "VATE evidence reference",
  shape: evidenceReferenceShape,
  signature: ["verification"],
  recognise: (record: Unchecked<EvidenceReference>) =>
    (isEvidenceType(record.type) || record.verification?.checked_at !== undefined) && citesByDigest(record),
  rules: [],
  checked: ["shape"],
  notChecked: [UNSEEN],
});

export const artifactReferenceKind = defineKind<ArtifactReference, "vate-artifact-reference">({
  id: "vate-artifact-reference",
  title: "VATE artifact reference",
  shape: artifactReferenceShape,
  signature: [],
  recognise: (record) =>
    typeof record.media_type === "string" && record.media_type.startsWith("application/vate-") && citesByDigest(record),
  rules: [orderPeriod("issued_at", "expires_at")],
  checked: ["shape", "its period"],
  notChecked: [UNSEEN],
});

/** A reference has no version, so a damaged one is known only by its keys. */
function citesByDigest(record: Unchecked<ArtifactReference>): undefined | false {
  return "uri" in record && record.digest?.alg !== undefined ? undefined : false;
}
