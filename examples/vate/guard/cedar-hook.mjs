// A policy hook that asks Cedar. Pass it to createGuard or createVerifier as `hook`.
import { isAuthorized } from "@cedar-policy/cedar-wasm/nodejs";

const staticPolicies = `
  permit (principal, action == Action::"refund", resource);
  forbid (principal, action, resource == Order::"A-13");
  forbid (principal == Agent::"did:web:agent.example", action, resource)
    when { context.amount.greaterThan(decimal("15.0")) };
`;

function allows({ request, call }, amount) {
  const answer = isAuthorized({
    principal: { type: "Agent", id: request.actor },
    action: { type: "Action", id: request.action },
    resource: { type: "Order", id: call.arguments.order },
    context: { amount: { __extn: { fn: "decimal", arg: amount.includes(".") ? amount : `${amount}.0` } } },
    policies: { staticPolicies },
    entities: [],
  });
  // Cedar skips a policy that fails to evaluate, and that could be a forbid.
  return answer.type === "success" && answer.response.decision === "allow" && answer.response.diagnostics.errors.length === 0;
}

/** Cedar answers only yes or no. To narrow a tool that says `fixed: false`, ask whether a smaller amount would do. */
export function hook(input) {
  if (allows(input, input.request.constraints.max_amount.value)) return true;
  return allows(input, "15.00") && { max_amount: { currency: "USD", value: "15.00" } };
}
