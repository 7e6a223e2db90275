import { rotateKey } from "@crossfoot/admission-conformance/node";
import { integerArgument, timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { toPrintableLines } from "../output.js";

export default defineCommand({
  summary: "Replace a key with a new one, keeping its receipts valid",
  description:
    "KEY is a kid, or the path of a key's public or private file. The new key is trusted for the same evidence types. The old key stays in the bundle with an end date, so receipts that it signed before then still verify. For a key that may be stolen, use vate revoke as well.",
  operands: ["KEY"],
  options: {
    "trust-bundle": { value: "FILE", required: true, help: "the bundle that trusts the key" },
    out: { value: "STEM", required: true, help: "the path of the new key's files, without an ending" },
    overlap: { value: "SECONDS", help: "how long the old key can still sign (default: 300)" },
    alg: { value: "ALG", choices: ["ES256", "Ed25519", "EdDSA"], help: "the algorithm (default: the old key's)" },
    now: { value: "TIME", help: "count the overlap from this time, not the clock's" },
  },
  examples: ["crossfoot vate rotate keys/shop.public.jwk --trust-bundle trust.json --out keys/shop-2"],
  async run([key = ""], { "trust-bundle": bundle, out: stem, alg, ...values }, io) {
    const seconds = integerArgument("--overlap", values.overlap, { max: 1e9 });
    const times = {
      overlapMs: seconds === undefined ? undefined : seconds * 1000,
      now: timeArgument("--now", values.now),
    };
    const { privatePath, publicPath, kid, retiredKid, retiredAt, wasRevoked } = await rotateKey(key, {
      bundle,
      stem,
      alg,
      ...times,
    });
    io.out(
      toPrintableLines([
        `Wrote ${privatePath} (keep it secret) and ${publicPath}.`,
        `${bundle} now trusts ${kid}`,
        ...(wasRevoked
          ? [`The old key, ${retiredKid}, stays revoked. Nothing that it signed verifies.`]
          : [
              `The old key, ${retiredKid}, can sign until ${retiredAt}.`,
              "Its receipts stay valid. Evidence that it signed is refused after that time, so sign it again.",
            ]),
      ]),
    );
    return 0 as const;
  },
});
