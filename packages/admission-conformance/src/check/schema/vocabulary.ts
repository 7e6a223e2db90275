import Type from "typebox";

// Spelt out, not read from the gates' table, so that each is a literal type.
export const EvidenceType = Type.Enum([
  "admission_receipt",
  "admission_request",
  "agent_card",
  "attenuation_candidate",
  "delegated_payment_token",
  "did_document",
  "http_message_signature",
  "local_policy",
  "mission_permit",
  "oap_decision",
  "oauth_access_token",
  "oauth_transaction_token",
  "oid4vp_presentation",
  "openid_subject",
  "payment_authority",
  "payment_mandate",
  "payment_required_state",
  "policy_snapshot",
  "post_execution_receipt",
  "runtime_attestation",
  "runtime_disclosure",
  "signed_agent_card",
  "status_bundle",
  "ucp_checkout_session",
  "vc_status",
  "verifiable_credential",
  "web_bot_auth_signature",
]);

export const ProtocolHint = Type.Enum([
  "ap2",
  "ap2_human_not_present",
  "mcp-oauth",
  "oap_aport",
  "openid-connect",
  "spiffe",
  "stripe_spt",
  "ucp",
  "x402",
]);
