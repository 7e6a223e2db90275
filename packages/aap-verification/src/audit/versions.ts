import { type CrossFinding, show } from "@crossfoot/core";
import type { Agent } from "../ledger/entries.js";
import { unknownVersion } from "../rules/ledger.js";
import { type AuditContext, findingAt } from "./context.js";

/** Holds a record's `agent_version` against its agent's identities, if the ledger has any. */
export function versionFinding(
  context: AuditContext,
  kind: string,
  { record, agent, version }: { record: number; agent: Agent; version: string | undefined },
): CrossFinding | undefined {
  if (agent.identity === undefined || agent.hasUnreadIdentity) return undefined;
  if (version === undefined || agent.versions.has(version)) return undefined;
  if (context.partial) {
    context.unchecked.versions++;
    return undefined;
  }
  const message = `no identity of ${show(agent.id)} has version ${show(version)}, as its own or in its change log`;
  const other = { record: agent.identity, pointer: "/version", message: "an identity of the agent" };
  return findingAt(unknownVersion, kind, record, { pointer: "/agent_version", message, actual: version }, other);
}
