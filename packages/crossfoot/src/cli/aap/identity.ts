import { identify, type IdentityDraft } from "@crossfoot/aap-verification/declare";
import { addIdentity } from "@crossfoot/aap-verification/node";
import { timeArgument } from "../arguments.js";
import { defineCommand, type ExitStatus } from "../command.js";
import { toPrintableJson } from "../output.js";
import { splitItems, sayIfTorn, parseLedgerTimeout, ledgerTimeoutOption } from "./shared.js";

export default defineCommand({
  summary: "Write an agent's identity",
  description:
    "Prints the identity of one version of an agent, and with --ledger appends it there. Run it again with a new --agent-version whenever the agent or its model changes.",
  options: {
    agent: { value: "ID", required: true, help: "its id: lower-case letters, digits and hyphens" },
    "agent-version": { value: "X.Y.Z", required: true, help: "its version, such as 1.0.0" },
    model: { value: "ID", required: true, help: "the model that it runs on" },
    capability: {
      value: "NAME",
      required: true,
      multiple: true,
      help: "what it does, such as signal_generation for a forecaster; may be repeated",
    },
    "model-version": { value: "TEXT", help: "the model's version" },
    provider: { value: "NAME", help: "the model's provider" },
    name: { value: "TEXT", help: "a name for people" },
    status: { value: "STATUS", choices: ["active", "probationary", "suspended", "retired"], help: "its standing" },
    ledger: { value: "FILE", help: "JSON Lines to append it to; made if absent" },
    now: { value: "TIME", help: "the time of creation (default: the clock)" },
    timeout: ledgerTimeoutOption,
  },
  examples: [
    "crossfoot aap identity --agent frost-watch --agent-version 1.0.0 --model frost-gbm --capability signal_generation --ledger ledger.jsonl",
  ],
  async run(_, { ledger, ...values }, io): Promise<ExitStatus> {
    const { model, provider, "model-version": model_version } = values;
    const draft: IdentityDraft = {
      agent_id: values.agent,
      version: values["agent-version"],
      display_name: values.name,
      capabilities: splitItems(values.capability) as IdentityDraft["capabilities"],
      model_reference: { model_id: model, ...(model_version && { model_version }), ...(provider && { provider }) },
      status: values.status,
    };
    const now = timeArgument("--now", values.now);
    if (ledger === undefined) {
      io.out(toPrintableJson(identify(draft, { now })));
      return 0;
    }
    const result = await addIdentity(ledger, draft, { now, timeoutMs: parseLedgerTimeout(values.timeout) });
    io.out(toPrintableJson(result.identity));
    sayIfTorn(result, io);
    if (result.added === 0) io.say(`${ledger} already has this identity.`);
    return 0;
  },
});
