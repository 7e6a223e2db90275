import { didYouMean, isObject, formatList, type Remark, show } from "@crossfoot/core";
import { isGiven, isOneOf, isText, mustBe, mustBeText } from "./values.js";

/** Each registered evidence type, with the protocol hints that it allows. */
export type Vocabulary = Readonly<Record<string, readonly string[]>>;

/** The evidence vocabulary of v0.3. */
export const VOCABULARY = {
  admission_receipt: [],
  admission_request: [],
  agent_card: [],
  attenuation_candidate: [],
  delegated_payment_token: ["stripe_spt"],
  did_document: [],
  http_message_signature: [],
  local_policy: [],
  mission_permit: [],
  oap_decision: ["oap_aport"],
  oauth_access_token: ["mcp-oauth"],
  oauth_transaction_token: ["mcp-oauth"],
  oid4vp_presentation: [],
  openid_subject: ["openid-connect"],
  payment_authority: ["x402"],
  payment_mandate: ["ap2", "ap2_human_not_present"],
  payment_required_state: ["x402"],
  policy_snapshot: [],
  post_execution_receipt: [],
  runtime_attestation: ["spiffe"],
  runtime_disclosure: [],
  signed_agent_card: [],
  status_bundle: [],
  ucp_checkout_session: ["ucp"],
  vc_status: [],
  verifiable_credential: ["oap_aport"],
  web_bot_auth_signature: [],
} as const satisfies Vocabulary;

export function isEvidenceType(value: unknown, vocabulary: Vocabulary = VOCABULARY): value is string {
  return typeof value === "string" && Object.hasOwn(vocabulary, value);
}

/** What is wrong with the `type` or `protocol_hint` of the evidence item or reference at `pointer`. */
export function findVocabularyFault(
  item: unknown,
  pointer: string,
  vocabulary: Vocabulary = VOCABULARY,
): Remark | undefined {
  if (!isObject(item)) return mustBe(pointer, item, "an object");
  const { type, protocol_hint: hint } = item;
  if (!isText(type)) return mustBeText(`${pointer}/type`, type);
  const hints = isEvidenceType(type, vocabulary) ? vocabulary[type] : undefined;
  if (!hints) {
    const message = `${show(type)} is not a registered evidence type${didYouMean(type, Object.keys(vocabulary))}`;
    return { pointer: `${pointer}/type`, message, actual: type };
  }
  if (!isGiven(hint) || isOneOf(hint, hints)) return undefined;
  const allowed = hints.length > 0 ? formatList(hints.map(show), "or") : "none";
  return {
    pointer: `${pointer}/protocol_hint`,
    message: `${show(hint)} is not a protocol hint of ${type} evidence, which takes ${allowed}`,
    actual: hint,
  };
}
