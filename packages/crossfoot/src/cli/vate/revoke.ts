import { revokeKey } from "@crossfoot/admission-conformance/node";
import { defineCommand } from "../command.js";
import { linesOf } from "../output.js";

export default defineCommand({
  summary: "Stop trusting a key that may be stolen",
  description:
    "KEY is a kid, or the path of a key's public or private file. Nothing that the key signed verifies afterwards, old receipts included, because a thief can put any date on a receipt. To retire a key and keep its receipts valid, use vate rotate.",
  operands: ["KEY"],
  options: { "trust-bundle": { value: "FILE", required: true, help: "the bundle that trusts the key" } },
  examples: ["crossfoot vate revoke keys/wallet.public.jwk --trust-bundle trust.json"],
  async run([key = ""], { "trust-bundle": bundle }, io) {
    io.out(
      linesOf([
        `${bundle} no longer trusts ${await revokeKey(key, bundle)}`,
        "Nothing that it signed verifies any more.",
      ]),
    );
    return 0 as const;
  },
});
