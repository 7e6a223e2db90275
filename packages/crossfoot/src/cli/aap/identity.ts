import { identify, type IdentityDraft } from "@crossfoot/aap-verification/declare";
import { addIdentity } from "@crossfoot/aap-verification/node";
import { option } from "@crossfoot/core";
import { defineCommand } from "../command.js";
import { toFlag } from "../flags.js";
import { ledgerFlag, sayWarnings, waitFlag } from "./writing.js";

export default defineCommand({
  summary: "Write an agent's identity",
  description:
    "Prints the identity of one version of an agent, and with --ledger appends it there. Run it again with a new --agent-version whenever the agent or its model changes.",
  options: {
    agent: { value: "ID", required: true, help: "its id: lower-case letters, digits and hyphens" },
    agentVersion: { value: "X.Y.Z", required: true, help: "its version, such as 1.0.0" },
    model: { value: "ID", required: true, help: "the model that it runs on" },
    capability: toFlag(option.required(option.listOf(option.name)), [
      "NAME",
      "what it does, such as signal_generation for a forecaster; may be repeated",
    ]),
    modelVersion: { value: "TEXT", help: "the model's version" },
    provider: { value: "NAME", help: "the model's provider" },
    name: { value: "TEXT", help: "a name for people" },
    status: { value: "STATUS", choices: ["active", "probationary", "suspended", "retired"], help: "its standing" },
    ledger: ledgerFlag,
    now: toFlag(option.time, ["TIME", "the time of creation (default: the clock)"]),
    timeoutMs: waitFlag,
  },
  examples: [
    "crossfoot aap identity --agent frost-watch --agent-version 1.0.0 --model frost-gbm --capability signal_generation --ledger ledger.jsonl",
  ],
  async run(_, { ledger, now, timeoutMs, modelVersion: model_version, provider, ...values }, io) {
    const draft: IdentityDraft = {
      agent_id: values.agent,
      version: values.agentVersion,
      display_name: values.name,
      capabilities: values.capability as IdentityDraft["capabilities"],
      model_reference: {
        model_id: values.model,
        ...(model_version && { model_version }),
        ...(provider && { provider }),
      },
      status: values.status,
    };
    if (ledger === undefined) return { json: identify(draft, { now }) };
    const result = await addIdentity(ledger, draft, { now, timeoutMs });
    sayWarnings(result, io);
    if (result.added === 0) io.say(`${ledger} already has this identity.`);
    return { json: result.identity };
  },
});
