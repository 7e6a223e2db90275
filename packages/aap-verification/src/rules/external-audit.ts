import { type Rule, show } from "@crossfoot/core";
import type { Verification } from "../schema/index.js";

export const selfAudit: Rule<Verification> = {
  id: "aap/self-audit",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 6, External Audit",
  summary: "The auditor is not the agent",
  explanation:
    "An agent that marks its own work decides its own reputation. Have another party settle its contracts, and name that party in `auditor`.",
  check({ auditor, agent_id }, context) {
    if (auditor !== agent_id) return;
    context.report({ pointer: "/auditor", message: `${show(agent_id)} is its own auditor`, actual: auditor });
  },
};

export const publicAudit: Rule<Verification> = {
  id: "aap/public-audit",
  severity: "warning",
  basis: "standard",
  citation: "AAP criterion 6, External Audit",
  summary: "A verification is open to third parties",
  explanation:
    "The standard's text makes every verification public, while its schema lets `publicly_auditable` be false. Since the two disagree, this only warns.",
  check({ publicly_auditable }, context) {
    if (publicly_auditable !== false) return;
    const message = "the record is closed to third parties, though the standard has every outcome open to audit";
    context.report({ pointer: "/publicly_auditable", message, expected: true, actual: false });
  },
};
