import { createHash } from "node:crypto";
import { mutations, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import type { Envelope } from "../src/admit/guard/index.js";
import { forgetfulStore } from "./scene.js";
import { evidenceOf, type McpCall, shop, usd } from "./shop.js";

const KEY = "crossfoot/vate-envelope";

it("whatever is changed in arguments, envelope or evidence, the handler never runs beyond what was signed", async () => {
  const { agent, agentWith, tool, send, ran } = await shop({ store: forgetfulStore() });
  const asked = { order: "A-1", amount: "80", note: { lines: ["late", 2] } };
  const honest = await agent.mcp(tool, asked);
  const envelope = honest._meta[KEY]!;
  const richer = (
    await (
      await agentWith([await evidenceOf({ constraints: { max_total: usd("9000") } })])
    ).mcp(tool, { order: "B-2", amount: "9000" })
  )._meta[KEY]!;
  const [authority] = envelope.evidence;

  const flipped = (text: string) =>
    fc
      .tuple(fc.nat(text.length - 1), fc.integer({ min: 1, max: 127 }))
      .map(([at, mask]) => text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ mask) + text.slice(at + 1));
  const edited = (text: string) =>
    fc.oneof(
      flipped(text),
      mutations([JSON.parse(text)]).map((value) => JSON.stringify(value) ?? ""),
    );
  const mostly = <T>(same: T, ...others: fc.Arbitrary<T>[]) =>
    fc.oneof({ weight: 3 * others.length, arbitrary: fc.constant(same) }, ...others);
  const parts = fc.record({
    args: mostly<unknown>(asked, mutations([asked]), fc.constant({ order: "B-2", amount: "9000" })),
    request: mostly(envelope.request, edited(envelope.request), fc.constant(richer.request)),
    proof: mostly(envelope.proof, flipped(envelope.proof!)),
    content: mostly(authority!.content, edited(authority!.content), fc.constant(richer.evidence[0]!.content)),
    signature: mostly(authority!.proof, flipped(authority!.proof!), fc.constant(richer.evidence[0]!.proof)),
    citeAnew: fc.boolean(),
  });
  const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
  const calls = fc.oneof(
    { weight: 1, arbitrary: mutations([honest]) as fc.Arbitrary<McpCall> },
    {
      weight: 4,
      arbitrary: parts.map(({ args, request, proof, content, signature, citeAnew }) => {
        const cited = citeAnew ? request.replace(sha256(authority!.content), sha256(content)) : request;
        const changed: Envelope = { request: cited, proof, evidence: [{ content, proof: signature }] };
        return { name: "refund", arguments: args, _meta: { [KEY]: changed } } as McpCall;
      }),
    },
  );

  const codes = new Set<string>();
  const property = fc.asyncProperty(calls, async (call) => {
    ran.length = 0;
    const { code } = await send({ ...(call as object) } as McpCall);
    codes.add(code);
    expect(ran).toEqual(code === "ran" ? [{ ...asked, amount: "50" }] : []);
  });
  await fc.assert(property, { seed: SEED, numRuns: 1000 });
  expect([...codes]).toEqual(
    expect.arrayContaining(["ran", "DIGEST_MISMATCH", "SIGNATURE_INVALID", "SCHEMA_INVALID", "TARGET_NOT_PERMITTED"]),
  );
}, 60_000);

it("an agent that signs whatever it likes gets no more than its authority, and all of that", async () => {
  const cents = (amount: unknown) => Math.round(Number(amount) * 100);
  const wishes = fc.array(
    fc.record({ order: fc.constantFrom("A-1", "A-2", "B-1"), cents: fc.integer({ min: 1, max: 4000 }) }),
    { maxLength: 8 },
  );
  const property = fc.asyncProperty(wishes, async (calls) => {
    const constraints = {
      max_total: usd("50"),
      max_amount: usd("30"),
      allowed_resources: ["https://shop.example/orders/A-*"],
    };
    const { refund, ran } = await shop({ claims: { constraints } });
    await Promise.all(calls.map((call) => refund((call.cents / 100).toFixed(2), call.order)));
    const allowed = calls
      .filter(({ order }) => order !== "B-1")
      .reduce((sum, call) => sum + Math.min(call.cents, 3000), 0);
    expect(ran.reduce((sum, { amount }) => sum + cents(amount), 0)).toBe(Math.min(allowed, 5000));
    expect(ran.filter(({ order, amount }) => order === "B-1" || cents(amount) > 3000)).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 40 });
}, 60_000);
