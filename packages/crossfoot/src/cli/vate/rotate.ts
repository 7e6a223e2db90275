import { ROTATE_OPTIONS, rotateKey } from "@crossfoot/admission-conformance/node";
import { defineCommand } from "../command.js";
import { toFlags } from "../flags.js";

export default defineCommand({
  summary: "Replace a key with a new one, keeping its receipts valid",
  description:
    "KEY is a kid, or the path of a key's public or private file. The new key is trusted for the same evidence types. The old key stays in the bundle with an end date, so receipts that it signed before then still verify. For a key that may be stolen, use vate revoke as well.",
  operands: ["KEY"],
  options: {
    trustBundle: { value: "FILE", required: true, help: "the bundle that trusts the key" },
    out: { value: "PREFIX", required: true, help: "the path of the new key's files, without an ending" },
    ...toFlags(ROTATE_OPTIONS, {
      overlapMs: ["SECONDS", "how long the old key can still sign (default: 300)"],
      alg: ["ALG", "the algorithm (default: the old key's)"],
      now: ["TIME", "count the overlap from this time, not the clock's"],
    }),
  },
  examples: ["crossfoot vate rotate keys/shop.public.jwk --trust-bundle trust.json --out keys/shop-2"],
  async run([key = ""], { trustBundle: bundle, out: stem, overlapMs, alg, now }) {
    const rotation = await rotateKey(key, { bundle, stem, overlapMs, alg, now });
    const { privatePath, publicPath, kid, retiredKid, retiredAt, wasRevoked } = rotation;
    const old = wasRevoked
      ? [`The old key, ${retiredKid}, stays revoked. Nothing that it signed verifies.`]
      : [
          `The old key, ${retiredKid}, can sign until ${retiredAt}.`,
          "Its receipts stay valid. Evidence that it signed is refused after that time, so sign it again.",
        ];
    return {
      lines: [`Wrote ${privatePath} (keep it secret) and ${publicPath}.`, `${bundle} now trusts ${kid}`, ...old],
    };
  },
});
