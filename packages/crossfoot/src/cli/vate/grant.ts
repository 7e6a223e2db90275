import { recordAuthorityFile } from "@crossfoot/admission-conformance/node";
import { defineCommand } from "../command.js";
import { describeSpending, storeOptions } from "./store-options.js";

export default defineCommand({
  summary: "Tell a store of a newer authority, such as one with a lower limit",
  description:
    "The newest authority of a grant sets its limits, and spending carries over. A store learns of an authority when an agent cites it; an agent need not cite a lower one, so tell the store yourself.",
  operands: ["AUTHORITY"],
  options: {
    ...storeOptions,
    trustBundle: { value: "FILE", required: true, help: "trusts the authority's issuer" },
  },
  examples: ["crossfoot vate grant authority.json --dir state --trust-bundle trust.json"],
  async run([path = ""], { dir, store, trustBundle }) {
    return { lines: [describeSpending(await recordAuthorityFile(path, { dir, store, trustBundle }))] };
  },
});
