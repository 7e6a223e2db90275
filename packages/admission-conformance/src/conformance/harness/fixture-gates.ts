import { isObject, type JsonObject } from "@crossfoot/core";
import { isDateTime } from "@crossfoot/core/formats";
import { digestOf } from "../../check/canonical/digest.js";
import { attenuationFaults } from "../../check/rules/attenuation.js";
import { staleCode } from "../../admit/gates/claims.js";
import { bindingRefusal, freshnessRefusal, replayRefusal } from "../../wire/context.js";
import { shouldExecute } from "../../check/decision.js";
import { executionRefusals } from "../../wire/link.js";
import { acceptPlaceholderSignature, type ProofVerdict, verifyProof } from "../../wire/proof-package.js";
import { linkedReasonCodes } from "../../wire/linkage.js";
import { periodRefusal, requestRefusal, shapeRefusal } from "../../admit/gates/request.js";
import { transportRefusal } from "../../admit/gates/transport.js";
import { lookUpTrust } from "../../wire/trust.js";
import { dig, isText } from "../../check/values.js";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { allowance, boundVerdict, declaredVerdict, denial, skip, type Verdict } from "./fixture-inputs.js";
import type { CaseInput } from "./protocol.js";

const DIGEST_CODES = new Map([
  ["evidence", "DIGEST_MISMATCH"],
  ["policy", "POLICY_SNAPSHOT_MISMATCH"],
]);

/** Runs the verifier's gates over the parts of an admission that a case gives. What a case leaves out is taken to hold. */
export function fixtureVerdict(input: CaseInput): Verdict {
  if (input.sut_inputs) return declaredVerdict(input.sut_inputs);
  if ("operation" in input) return boundVerdict(input);
  if ("post_execution_receipt" in input || "admission_receipt" in input) return linkageVerdict(input);
  const mismatched = input.digests?.find(({ document, cited }) => digestOf(document).value !== dig(cited, "value"));
  const reason = (mismatched && DIGEST_CODES.get(mismatched.of)) ?? gateReason(input) ?? requestReason(input);
  if (reason !== undefined) return denial(reason);
  const obstacle = mismatched ? "a digest differs in a field to which VATE gives no meaning" : obstacleIn(input);
  if (obstacle !== undefined) return skip(obstacle);
  const fresh = input.contexts?.some(
    ({ kind, source }) => kind === "freshness" && staleCode(source) === "STATUS_STALE",
  );
  return allowance(fresh ? "STATUS_FRESH" : "EVIDENCE_VERIFIED");
}

export function proofVerdicts({ proofs = [] }: CaseInput): ProofVerdict[] {
  return proofs.map(({ proof, payload, trust_bundle: trustBundle, typ, checked_at: checkedAt }) =>
    verifyProof(
      { proof: isObject(proof) ? proof : {}, payload, trustBundle, typ, checkedAt },
      acceptPlaceholderSignature,
    ),
  );
}

function gateReason(input: CaseInput): string | undefined {
  const { trust_queries: queries = [], attenuations = [], contexts = [] } = input;
  const trust = queries.map(({ trust_bundle, issuer_id: issuer, kid, alg, evidence_type, checked_at }) =>
    lookUpTrust(trust_bundle, { issuer, kid, alg, evidenceType: evidence_type, checkedAt: checked_at }),
  );
  return (
    [...proofVerdicts(input), ...trust].find((verdict) => !verdict.ok)?.reason ??
    contexts.map(contextReason).find((reason) => reason !== undefined) ??
    (attenuations.some((one) => attenuationFaults(one).length > 0) ? "SCHEMA_INVALID" : undefined)
  );
}

function contextReason(context: JsonObject): string | undefined {
  const { kind, source, binding, required: expected, presented: actual } = context;
  if (kind === "freshness") return freshnessRefusal(context, staleCode(source) ?? "STATUS_STALE")?.reason;
  if (kind === "replay") return replayRefusal(context)?.reason;
  if (kind !== "binding" || !isText(binding)) return "SCHEMA_INVALID";
  return bindingRefusal({ expected, actual }, `${binding.toUpperCase()}_MISMATCH`)?.reason;
}

function requestReason({ request, now, evidence = [] }: CaseInput): string | undefined {
  if (request === undefined) return undefined;
  const malformed = shapeRefusal(request);
  if (malformed || !isTime(now)) return "SCHEMA_INVALID";
  const lapsed = evidence.map(({ document }) => {
    const [start, end] = [dig(document, "not_before") ?? dig(document, "issued_at"), dig(document, "expires_at")];
    return isTime(start) && isTime(end) ? periodRefusal(start, end, now) : undefined;
  });
  const wellFormed = request as AdmissionRequest;
  return (requestRefusal(wellFormed, now) ?? lapsed.find(Boolean) ?? transportRefusal(wellFormed))?.reason;
}

/** Why passing every gate is not enough to allow. A guess that happened to be right would be no result. */
function obstacleIn({ recorded, evidence = [], attenuations }: CaseInput): string | undefined {
  if (recorded) return "the case holds a finished receipt, and no request to decide";
  if (attenuations) return "the case holds a valid attenuation, and no policy that calls for it";
  const once = evidence.some(({ document }) => dig(document, "constraints", "one_time_use") === true);
  return once ? "its mandate may be used once, and the case holds neither the replay state nor a policy" : undefined;
}

function linkageVerdict({ admission_receipt: admission, post_execution_receipt: post }: CaseInput): Verdict {
  const broken =
    admission && post ? executionRefusals(admission, post).map(({ reason }) => reason) : ["POST_EXEC_LINKAGE_MISMATCH"];
  const outcome = dig(post, "result", "outcome");
  return {
    outcome: isText(outcome) ? outcome : "missing",
    should_execute: shouldExecute(admission),
    reason_codes: broken.length > 0 ? [...new Set(broken)] : linkedReasonCodes(post),
  };
}

function isTime(value: unknown): value is string {
  return typeof value === "string" && isDateTime(value);
}
