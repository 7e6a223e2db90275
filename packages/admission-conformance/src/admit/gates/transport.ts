import { isArray, show } from "@crossfoot/core";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { refuse, type Refusal } from "../../wire/refusal.js";
import { dig } from "../../check/values.js";

const AT = "/constraints/transport";

/** Refuses a request whose tool is outside its own allowlist. */
export function checkRequestedTool({ constraints }: AdmissionRequest): Refusal | undefined {
  const allowed = constraints?.tool_allowlist;
  if (!isArray(allowed)) return undefined;
  const tools = [constraints?.requested_tool, dig(constraints, "transport", "mcp", "requested_tool")];
  const tool = tools.find((one) => one !== undefined && !allowed.includes(one));
  if (tool === undefined) return undefined;
  const message = `the tool ${show(tool)} is not among those allowed, ${show(allowed)}`;
  return refuse("TARGET_NOT_PERMITTED", message, "/constraints");
}

/** Holds an MCP request against what its OAuth token is said to grant. VATE gives no order; this one fits its corpus. */
export function checkTransport(request: AdmissionRequest): Refusal | undefined {
  const transport = request.constraints?.transport;
  return (
    checkRequestedTool(request) ??
    checkOauth(dig(transport, "oauth"), request.target.resource) ??
    checkMcp(dig(transport, "mcp"), "tool_class", "TOOL_CLASS_MISMATCH") ??
    checkMcp(dig(transport, "mcp"), "tool", "TARGET_NOT_PERMITTED")
  );
}

function checkOauth(oauth: unknown, target: string): Refusal | undefined {
  if (dig(oauth, "upstream_authorization") === "missing") {
    const message = "a token is passed along, but nothing authorises it for this action";
    return refuse("TOKEN_AUTHORITY_INSUFFICIENT", message, `${AT}/oauth/upstream_authorization`);
  }
  const resource = dig(oauth, "resource");
  if (resource !== undefined && resource !== target) {
    const message = `the token is for ${show(resource)}, not for the target ${show(target)}`;
    return refuse("RESOURCE_INDICATOR_MISMATCH", message, `${AT}/oauth/resource`);
  }
  const [needed, scopes] = [dig(oauth, "required_scope"), dig(oauth, "scopes")];
  if (needed === undefined || (isArray(scopes) && scopes.includes(needed))) return undefined;
  const message = `the token lacks the scope ${show(needed)}`;
  return refuse("ACTION_NOT_PERMITTED", message, `${AT}/oauth/required_scope`);
}

function checkMcp(mcp: unknown, field: string, reason: string): Refusal | undefined {
  const [authorized, requested] = [dig(mcp, `authorized_${field}`), dig(mcp, `requested_${field}`)];
  if (authorized === undefined || authorized === requested) return undefined;
  const message = `requested_${field} is ${show(requested)}, but ${show(authorized)} is what was authorised`;
  return refuse(reason, message, `${AT}/mcp`);
}
