import { isArray } from "@crossfoot/core";
import { A2A_EXTENSION_URI, PROFILE } from "../check/profile.js";
import { dig } from "../check/values.js";

/** What an A2A agent card lacks to serve as `signed_agent_card` evidence, as a noun phrase. */
export function agentCardLack(card: unknown): string | undefined {
  const extensions = dig(card, "capabilities", "extensions");
  const extension = isArray(extensions) ? extensions.find((one) => dig(one, "uri") === A2A_EXTENSION_URI) : undefined;
  if (!extension) return "VATE's extension in capabilities.extensions";
  const profiles = dig(extension, "params", "profiles");
  if (!isArray(profiles) || !profiles.includes(PROFILE)) return `${PROFILE} in its extension's params.profiles`;
  const binding = dig(extension, "params", "signed_agent_card_binding");
  return dig(binding, "mode") === "digest_bound_reference" && dig(binding, "evidence_type") === "signed_agent_card"
    ? undefined
    : "a signed_agent_card_binding with the mode digest_bound_reference and the evidence type signed_agent_card";
}
