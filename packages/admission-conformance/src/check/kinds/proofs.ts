import { defineKind, type JsonObject, type Kind } from "@crossfoot/core";
import { dig } from "../values.js";
import { artifactReferenceShape, evidenceReferenceShape, proofPackageShape } from "../../generated/shapes.js";
import { proofEncodings, usableProof } from "../rules/proof-package.js";
import { period } from "../rules/time-order.js";
import type { ArtifactReference, EvidenceReference, ProofPackage } from "../schema/index.js";
import { hasVersion, isEvidenceType } from "./recognise.js";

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
  recognise: (record) =>
    (isEvidenceType(record.type) || dig(record, "verification", "checked_at") !== undefined) && citesByDigest(record),
  rules: [],
  checked: ["shape"],
  notChecked: [UNSEEN],
});

export const artifactReferenceKind: Kind<ArtifactReference, "vate-artifact-reference"> = defineKind({
  id: "vate-artifact-reference",
  title: "VATE artifact reference",
  shape: artifactReferenceShape,
  signature: [],
  recognise: (record) =>
    typeof record.media_type === "string" && record.media_type.startsWith("application/vate-") && citesByDigest(record),
  rules: [period("issued_at", "expires_at")],
  checked: ["shape", "its period"],
  notChecked: [UNSEEN],
});

/** A reference has no version, so a damaged one is known only by its keys. */
function citesByDigest(record: JsonObject): undefined | false {
  return "uri" in record && dig(record, "digest", "alg") !== undefined ? undefined : false;
}
