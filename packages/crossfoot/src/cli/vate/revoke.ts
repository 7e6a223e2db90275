import { revokeGrantFile, revokeKey } from "@crossfoot/admission-conformance/node";
import { optionError } from "@crossfoot/core";
import { defineCommand } from "../command.js";
import { describeSpending, storeOptions } from "./store-options.js";

export default defineCommand({
  summary: "Stop trusting a key that may be stolen, or end a grant",
  description:
    "With --trust-bundle, the operand is a kid, or the path of a key's public or private file. Nothing that the key signed verifies afterwards, old receipts included, because a thief can put any date on a receipt. To retire a key and keep its receipts valid, use vate rotate. With --dir or --store, it is the file of an authority: every authority of that grant is denied from then on.",
  operands: ["KEY|AUTHORITY"],
  options: { trustBundle: { value: "FILE", help: "the bundle that trusts the key" }, ...storeOptions },
  examples: [
    "crossfoot vate revoke keys/wallet.public.jwk --trust-bundle trust.json",
    "crossfoot vate revoke authority.json --dir state",
  ],
  async run([path = ""], { trustBundle: bundle, dir, store }) {
    if ((bundle === undefined) === ((dir ?? store) === undefined)) {
      throw optionError("give --trust-bundle to revoke a key, or else --dir or --store to revoke a grant");
    }
    const lines =
      bundle === undefined
        ? [
            describeSpending(await revokeGrantFile(path, { dir, store })),
            "To grant anew, issue an authority with another id.",
          ]
        : [`${bundle} no longer trusts ${await revokeKey(path, bundle)}`, "Nothing that it signed verifies any more."];
    return { lines };
  },
});
