import { mutations, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkAdmissionReceipt } from "../src/index.js";
import { verifyAdmissionReceipt } from "../src/admit/index.js";
import { forgetfulStore, scene, usd } from "./scene.js";

describe("changing any signed byte denies", () => {
  it.each(["runtime", "authority"] as const)(
    "in the %s evidence, even with its digest cited anew",
    async (name) => {
      const given = scene();
      await given.sign();
      const verifier = await given.verifier();
      const original = {
        content: Buffer.from(given.evidence[name]!.content),
        proof: Buffer.from(given.evidence[name]!.proof!),
      };
      const masks = fc.sample(fc.integer({ min: 1, max: 127 }), { seed: SEED, numRuns: 1000 });
      for (const part of ["content", "proof"] as const) {
        for (let index = 0; index < original[part].length; index++) {
          for (const mask of [1, masks[index]!]) {
            const changed = { ...original, [part]: Buffer.from(original[part]) };
            changed[part][index]! ^= mask;
            given.present(name, given[name].evidence_type, {
              content: changed.content,
              proof: changed.proof.toString(),
            });
            const { reasonCodes } = await verifier.admit(given.request);
            expect(reasonCodes[1], `${part}[${index}] ^ ${mask}`).toBe("FAIL_CLOSED");
          }
        }
      }
      // Had any change got as far as the replay store, this would be a replay.
      given.present(name, given[name].evidence_type, { content: original.content, proof: original.proof.toString() });
      expect((await verifier.admit(given.request)).outcome).toBe("allow");
    },
    60_000,
  );

  it("and a changed receipt no longer verifies", async () => {
    const given = scene();
    given.request.constraints = {};
    const { receipt } = await given.admit();
    const property = fc.asyncProperty(mutations([receipt]), async (changed) => {
      const result = checkAdmissionReceipt(changed);
      // Space around a JWS is not part of it.
      fc.pre(result.ok && JSON.stringify(changed).replace('\\n"', '"') !== JSON.stringify(receipt));
      expect(await verifyAdmissionReceipt(changed as typeof receipt, given.trust())).toHaveLength(1);
    });
    await fc.assert(property, { seed: SEED, numRuns: 150 });
  });
});

/** The second opinion: amounts as integers of a tiny unit, and patterns as the sets that they name. */
function units(money: any) {
  if (money === undefined) return 10n ** 99n;
  const [whole, fraction = ""] = String(money.value).split(".");
  return BigInt(whole + fraction.padEnd(30, "0"));
}
const RESOURCES = ["a/1", "a/b/1", "a/b/2", "c/1"];
const TOOLS = ["x", "y", "z"];
const named = (pattern: string) => RESOURCES.filter((one) => new RegExp(`^${pattern.replace("*", ".*")}$`).test(one));

const optional = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const money = fc
  .oneof(
    fc.stringMatching(/^(0|[1-9]\d{0,19})(\.\d{1,22})?$/),
    fc.stringMatching(/^25(\.0{0,20}[01])?$/),
    fc.nat(9999).map((cents) => cents / 100),
  )
  .map(usd);
const pattern = fc.constantFrom("*", "a/*", "a/b/*", ...RESOURCES);
const tools = fc.subarray(TOOLS, { minLength: 1 });
const limits = fc.record({
  max_amount: optional(money),
  tool_allowlist: optional(tools),
  allowed_resources: optional(fc.uniqueArray(pattern, { minLength: 1, maxLength: 2 })),
});

describe("attenuation", () => {
  it("never widens, and cuts no more than it must", async () => {
    const outcomes = new Set<string>();
    const asks = fc.record({ max_amount: optional(money), tool_allowlist: optional(tools) });
    const property = fc.asyncProperty(asks, pattern, limits, limits, async (asked, resource, permit, policy) => {
      const given = scene();
      Object.assign(given.request, { constraints: asked, target: { ...given.request.target, resource } });
      given.authority.constraints = permit;
      given.rules = JSON.parse(JSON.stringify({ ...given.rules, ...policy }));
      const { outcome, effectiveRequest: granted, receipt, reasonCodes } = await given.admit();
      outcomes.add(outcome);
      if (!granted) return void expect(reasonCodes[0]).toBe("TARGET_NOT_PERMITTED");

      const bounds = [{ ...asked, allowed_resources: [resource] }, permit, policy];
      const least = bounds.map((one) => units(one.max_amount)).reduce((a, b) => (a < b ? a : b));
      expect(units(granted.constraints?.max_amount)).toBe(least);
      const common = TOOLS.filter((tool) => bounds.every((one) => one.tool_allowlist?.includes(tool) ?? true));
      expect(granted.constraints?.tool_allowlist ?? TOOLS).toEqual(common);
      for (const { allowed_resources = ["*"] } of bounds) {
        expect(allowed_resources.flatMap(named)).toEqual(expect.arrayContaining(named(granted.target.resource)));
      }
      expect({ ...granted, constraints: asked, target: given.request.target }).toEqual(given.request);
      const binding: any = receipt.attenuation?.effective_constraints ?? receipt.request.constraints;
      expect([units(binding.max_amount), binding.tool_allowlist ?? TOOLS]).toEqual([least, common]);
      expect(Date.parse(receipt.expires_at)).toBeLessThanOrEqual(Date.parse(given.authority.expires_at));
    });
    await fc.assert(property, { seed: SEED, numRuns: 400 });
    expect([...outcomes].sort()).toEqual(["allow", "attenuate", "deny"]);
  }, 60_000);
});

describe("a damaged request", () => {
  it("always gets a valid receipt", async () => {
    const given = scene();
    Object.assign(given.request.constraints, { tool_allowlist: ["x"], status: { state: "active" }, approval: "none" });
    given.rules.requires_human_approval = true;
    await given.sign();
    given.options.replayStore = forgetfulStore();
    const verifier = await given.verifier();
    const property = fc.asyncProperty(mutations([given.request]), async (request) => {
      expect(checkAdmissionReceipt((await verifier.admit(request)).receipt).findings).toEqual([]);
    });
    await fc.assert(property, { seed: SEED, numRuns: 600 });
  }, 60_000);
});
