// What a call is charged and what its receipt says, for each way in which it can end; and how grants and budgets carry over.
import { describe, expect, it, vi } from "vitest";
import { Gateway } from "../src/admit/guard/gateway.js";
import {
  type Admitted,
  CallRefused,
  createAgent,
  openOperator,
  receiptsOf,
  type SignedReceipt,
  type Tool,
} from "../src/admit/guard/index.js";
import { memoryReplayStore, type Policy, type StateStore } from "../src/admit/index.js";
import {
  auditShop,
  evidenceOf,
  idOf,
  keys,
  refundTool,
  settingsOf,
  shop,
  type ShopOptions,
  START,
  usd,
} from "./shop.js";

const fixed = { amount: { argument: "amount", currency: "USD" } };
const args = (amount: unknown) => ({ order: "A-1", amount });
const posts = (saved: SignedReceipt[]): any[] => saved.filter(({ proof }) => proof).map(({ receipt }) => receipt);
const finance = { by: "Finance", signingKey: keys.shop.privateJwk };
const HOUR = 3_600_000;

/** A shop whose refunds are not lowered, as by default. */
async function strictShop(options: ShopOptions = {}) {
  const given = await shop({ tool: fixed, ...options });
  const run = (amount: string, handler: (admitted: Admitted) => unknown, transactionId?: string) =>
    given.guard.fn(given.tool, (_, admitted) => handler(admitted), given.agent)(args(amount), { transactionId });
  const spent = async () => (await given.operator.status()).budgets[0]?.spent;
  return { ...given, run, spent };
}

function fail(): never {
  throw new Error("order not found");
}

describe("a call above what is left", () => {
  it("is denied, and told what is left", async () => {
    const { refund, ran } = await strictShop({ claims: { constraints: { max_total: usd("50.00") } } });
    await refund("30.00");
    const { code, text } = await refund("30.00");
    expect([code, ran.length]).toEqual(["BUDGET_EXHAUSTED", 1]);
    expect(text).toContain("only 20.00 USD left of 50.00 USD");
    expect((await refund("20.00")).code).toBe("ran");
  });

  it("is denied over HTTP too", async () => {
    const { guard, agent, tool } = await strictShop({ rules: { max_amount: usd("40.00") } });
    const response = await guard.http(tool, () => expect.unreachable())(
      await agent.http("https://shop.example", tool, args("400.00")),
    );
    expect([response.status, await response.json()]).toMatchObject([
      403,
      { summary: expect.stringMatching(/^the policy allows at most 40.00 USD for one call; 50 USD is left/) },
    ]);
    // This response never left the process, so it has no URL.
    expect((await receiptsOf(response))?.admission.decision.outcome).toBe("deny");
  });

  it("is charged what it was lowered to, if its tool allows that", async () => {
    const { refund, ran, operator, saved } = await shop();
    for (const amount of ["30.005", "30.00", "30.00"]) await refund(amount);
    expect(ran.map(({ amount }) => amount)).toEqual(["30.005", "19.99"]);
    expect((await operator.status()).budgets[0]?.spent).toBe("49.995");
    expect((await auditShop(saved)).verdict).toBe("verified");
  });
});

describe("an ending", () => {
  it.each([
    ["throws", fail],
    ["returns", () => "not found"],
  ])("gives all back if the handler says that nothing happened, and %s", async (_, end) => {
    const { run, spent, saved } = await strictShop();
    for (let tries = 0; tries < 3; tries++) await run("25", (call) => (call.release(), end()), "t").catch(String);
    expect([await spent(), await run("50", () => "paid", "t")]).toEqual(["0", "paid"]);
    expect(posts(saved)[0]).toMatchObject({ reservation: "released", result: { outcome: "failed", side_effects: [] } });
    expect(await auditShop(saved)).toMatchObject({ verdict: "verified", budgets: [{ spent: "50" }] });
  });

  it("charges what the handler says it paid, and never more than was admitted", async () => {
    const { run, spent, saved } = await strictShop();
    await run("30", (call) => call.settle("12.50"));
    expect([await spent(), posts(saved)[0].result.side_effects[0].amount]).toEqual(["12.5", usd("12.50")]);
    await expect(run("5", (call) => call.settle("5.01"))).rejects.toThrow("more than the 5 USD");
    expect(await spent()).toBe("17.5");
  });

  it.each([
    [false, "0", "released", []],
    [true, "30", "settled", [{ amount: usd("30") }]],
    ["10", "10", "settled", [{ amount: usd("10") }]],
  ])("holds an unknown outcome until a person says that %j was paid", async (paid, left, reservation, side_effects) => {
    const { run, spent, saved, operator, clock, guard } = await strictShop();
    await expect(run("30", fail, "t")).rejects.toThrow("order not found");
    clock.now += 48 * HOUR;
    await guard.recover();
    expect(await operator.status()).toMatchObject({
      budgets: [{ spent: "30" }],
      open: [{ transactionId: "t", state: "unknown" }],
    });
    expect(await auditShop(saved)).toMatchObject({ verdict: "verified", summary: { verdict: "unproven" } });
    await expect(operator.settle("t", { paid: "31", ...finance })).rejects.toThrow("more than");
    const record = await operator.settle("t", { paid, ...finance });
    expect([await spent(), record.receipt]).toMatchObject([
      left,
      { reservation, settled_by: { name: "Finance" }, result: { side_effects } },
    ]);
    await expect(operator.settle("t", { paid, ...finance })).rejects.toThrow("no open call");
    clock.now += HOUR;
    await guard.recover();
    expect(await auditShop(saved)).toMatchObject({ verdict: "verified", findings: [] });
  });

  it("leaves nothing for a person when a tool that moves no money fails, and counts the use", async () => {
    const { run, operator } = await strictShop({ tool: { amount: "none" }, rules: { max_uses: 1 } });
    await expect(run("1", fail)).rejects.toThrow("not found");
    await expect(run("1", fail)).rejects.toThrow("BUDGET_EXHAUSTED");
    expect((await operator.status()).open).toEqual([]);
  });

  it("runs nothing for a client that cancels during admission", async () => {
    const cancel = new AbortController();
    const { guard, agent, tool, saved, spent } = await strictShop({ hook: () => (cancel.abort(), true) });
    const { _meta } = await agent.mcp(tool, args("30"));
    await guard.mcp(tool, () => expect.unreachable() as object)(args("30"), {
      mcpReq: { _meta, signal: cancel.signal },
    });
    expect([posts(saved).map(({ result }) => result.outcome), await spent()]).toEqual([["cancelled"], "0"]);
  });

  it.each([302_000, 3 * HOUR])("audits clean after a tool that took %i ms", async (duration) => {
    const { run, clock, saved } = await strictShop();
    await run("1", () => (clock.now += duration));
    expect(await auditShop(saved)).toMatchObject({ verdict: "verified", findings: [] });
  });

  it("tells the operator of a call that was settled by hand while it ran", async () => {
    const { run, operator, errors } = await strictShop();
    await run("1", () => operator.settle("t", { paid: false, ...finance }), "t");
    expect(String(errors)).toContain("was settled by hand while it ran");
  });
});

describe("the last receipt", () => {
  it("is delivered by the next guard if the receipt store would not take it", async () => {
    const store = memoryReplayStore();
    const first = await strictShop({ store, receipts: ({ proof }) => (proof ? fail() : undefined) });
    expect([(await first.refund("1")).code, first.errors.length]).toEqual(["ran", 1]);
    const { saved } = await strictShop({ store });
    expect(saved).toMatchObject([{ receipt: { result: { outcome: "success" } }, proof: expect.any(String) }]);
    expect((await strictShop({ store })).saved).toEqual([]);
  });

  it("is written by itself once a store that was down is back", async () => {
    const memory = memoryReplayStore();
    let isDown = false;
    const store: StateStore = { ...memory, update: async (...given) => (isDown ? fail() : memory.update(...given)) };
    const { run, saved, operator } = await strictShop({ store });
    expect(await run("1", () => (isDown = true))).toBe(true);
    isDown = false;
    await vi.waitUntil(() => saved.length === 2, { timeout: 20_000 });
    expect([(await operator.status()).open, (await auditShop(saved)).verdict]).toEqual([[], "verified"]);
  }, 30_000);
});

describe("an agent's clock", () => {
  it.each([
    [250, "ran"],
    [1000, "ran"],
    [29_000, "ran"],
    [-60_000, "ran"],
    [32_000, "PERMIT_NOT_YET_VALID"],
    [-302_000, "PERMIT_EXPIRED"],
  ])("that is %i ms ahead gives %s", async (ahead, code) => {
    const { send, tool, authority, clock } = await strictShop();
    clock.now += HOUR + 900;
    const agent = await createAgent({
      signingKey: keys.agent.privateJwk,
      evidence: [authority],
      now: () => clock.now + ahead,
    });
    expect((await send(await agent.mcp(tool, args("1")))).code).toBe(code);
  });
});

describe("a grant", () => {
  const later = "2026-07-01T09:00:10Z";
  const upTo = (total: string, more: object = {}) => evidenceOf({ constraints: { max_total: usd(total) }, ...more });
  async function grantShop() {
    const given = await strictShop();
    const pay = async (evidence: Awaited<ReturnType<typeof upTo>>, amount: string) =>
      (await given.send(await (await given.agentWith([evidence])).mcp(given.tool, args(amount)))).code;
    return { ...given, pay };
  }

  it.each([[{ issued_at: later }], [{}]])("that is lowered from 50 to 10 with %j pays no more", async (dates) => {
    const { pay, authority } = await grantShop();
    expect([await pay(authority, "30"), await pay(await upTo("10", dates), "1"), await pay(authority, "1")]).toEqual([
      "ran",
      "BUDGET_EXHAUSTED",
      "BUDGET_EXHAUSTED",
    ]);
  });

  it("that is raised pays the difference, and only under the newer authority", async () => {
    const { pay, authority, saved } = await grantShop();
    const raised = await upTo("80", { issued_at: later });
    const codes = [
      await pay(authority, "50"),
      await pay(raised, "31"),
      await pay(authority, "1"),
      await pay(raised, "30"),
    ];
    expect(codes).toEqual(["ran", "BUDGET_EXHAUSTED", "BUDGET_EXHAUSTED", "ran"]);
    const sent = { "first.json": authority.content, "second.json": raised.content };
    expect(await auditShop(saved, sent)).toMatchObject({ verdict: "verified", budgets: [{ spent: "80" }] });
  });

  it("holds an older authority to the newest one's cap on a call, without the agent's help", async () => {
    const { pay, authority, operator } = await grantShop();
    await operator.recordAuthority(
      JSON.parse((await evidenceOf({ issued_at: later, constraints: { max_amount: usd("5") } })).content),
    );
    expect([await pay(authority, "6"), await pay(authority, "5")]).toEqual(["POLICY_DENIED", "ran"]);
  });

  it("is charged once for a call that cites two of its authorities", async () => {
    const { refund, spent } = await grantShop();
    await refund("20", "A-1", { evidence: [await upTo("60", { issued_at: later })] });
    expect(await spent()).toBe("20");
  });

  it.each([
    [{ id: "second" }],
    [{ nonce: "n" }],
    [{ subject: { actor: idOf("agent"), principal: "did:web:other.example" } }],
  ])("is another one with %j", async (difference) => {
    const { pay, authority } = await grantShop();
    expect([await pay(authority, "50"), await pay(await upTo("10", difference), "10")]).toEqual(["ran", "ran"]);
  });

  it("can be revoked, with every authority that it has or gets", async () => {
    const { pay, authority, operator } = await grantShop();
    await operator.revokeGrant(JSON.parse(authority.content));
    const codes = [
      await pay(authority, "1"),
      await pay(await upTo("99", { issued_at: later }), "1"),
      await pay(await upTo("9", { id: "new" }), "1"),
    ];
    expect(codes).toEqual(["STATUS_REVOKED", "STATUS_REVOKED", "ran"]);
  });
});

describe("a tool's description", () => {
  it.each([
    ["/data/report.txt", true],
    ["/data/sales/50% off.txt", true],
    ["/data/überblick #2.txt", true],
    ["/data/../etc/passwd", false],
    ["/data/.. /secret", false],
    ["/data/a\\..\\..\\secret", false],
    ["/data/%2e%2e/secret", false],
    ["/data/%252e%252e/secret", false],
    ["/database/x", false],
    ["/*", false],
  ])("with a file as its resource, takes %j as under /data: %s", async (path, isUnder) => {
    const { agent, tool, send } = await strictShop({
      tool: { resource: "file:{path}" },
      rules: { allowed_resources: ["file:/data/*"] },
    });
    expect((await send(await agent.mcp(tool, { path, amount: "1" }))).code).toBe(
      isUnder ? "ran" : "TARGET_NOT_PERMITTED",
    );
  });

  it("takes a per cent sign in a URL's placeholder", async () => {
    const { refund } = await strictShop({ rules: { allowed_resources: ["https://shop.example/orders/A-*"] } });
    expect([(await refund("1", "A-50% off")).code, (await refund("1", "A-%2e%2e%2fadmin")).code]).toEqual([
      "ran",
      "TARGET_NOT_PERMITTED",
    ]);
  });

  // The minor units are ISO 4217's.
  it.each<[number | "currency", string, string | undefined]>([
    [2, "usd", "5"],
    [2, "jpy", undefined],
    [2, "kwd", undefined],
    ["currency", "jpy", "500"],
    ["currency", "eur", "5"],
    ["currency", "kwd", "0.5"],
  ])("with decimals of %j counts 500 in %s as %j", async (decimals, currency, value) => {
    const { guard, saved } = await shop({ require: { total: false } });
    const tool: Tool = { ...refundTool, amount: { argument: "amount", currency: "{currency}", decimals } };
    const outcome = await guard
      .fn(tool, () => "paid", { actor: "app" })({ ...args(500), currency })
      .catch(String);
    expect([outcome, posts(saved)[0]?.result.side_effects[0].amount.value]).toEqual([
      value ? "paid" : expect.stringContaining("counts 2 decimals"),
      value,
    ]);
  });

  it.each([[-1], [NaN], ["ten"], [undefined]])(
    "denies an amount that its function works out as %j",
    async (value: any) => {
      const { guard } = await shop({ rules: { max_total: usd("50") } });
      const guarded = guard.fn({ ...refundTool, amount: () => ({ currency: "USD", value }) }, fail, { actor: "app" });
      await expect(guarded(args(1))).rejects.toMatchObject({
        name: "CallRefused",
        reasonCodes: ["SCHEMA_INVALID", "FAIL_CLOSED"],
      });
    },
  );
});

describe("guard.fn", () => {
  it.each([["done"], [undefined], [[1, 2]], [new Date(0)], [10n]])("returns %s as it is", async (value) => {
    expect(await (await strictShop()).run("1", () => value)).toBe(value);
  });

  it("runs a generator to its end before it signs", async () => {
    const { run, saved } = await strictShop();
    async function* steps() {
      yield "started";
      fail();
    }
    await expect(run("1", steps)).rejects.toThrow("not found");
    expect(posts(saved)[0].reservation).toBe("held");
  });

  it("with no caller, needs an envelope for the very arguments", async () => {
    const { guard, agent, tool } = await strictShop();
    const [guarded, envelope] = [guard.fn(tool, () => "paid"), await agent.sign(tool, args("1"))];
    await expect(guarded(args("1"))).rejects.toBeInstanceOf(CallRefused);
    await expect(guarded(args("2"), { envelope })).rejects.toThrow("DIGEST_MISMATCH");
    expect(await guarded(args("1"), { envelope })).toBe("paid");
  });
});

describe("for a client with no key", () => {
  const tool = { ...refundTool, ...fixed };
  const daily = (total: string, budget_period_seconds?: number) => ({
    cases: [{ name: "refunds", when: { actions: ["refund"] }, max_total: usd(total), budget_period_seconds }],
  });

  /** Each `pay` is a new process, with the rules as they then stand. */
  async function proxy() {
    const given = await shop({ store: memoryReplayStore(), receipts: undefined });
    const [store, { clock }] = [given.store, given];
    const open = (rules: object) =>
      Gateway.open({
        ...settingsOf(JSON.parse(JSON.stringify(rules)) as Policy["rules"]),
        store,
        now: () => clock.now,
      });
    async function pay(rules: object, amount: string, more: object = {}) {
      const call = await (
        await open(rules)
      ).admit({ tool, readArguments: () => args(amount), client: { actor: "ide" }, ...more });
      if (call.ok) await call.finish({ effect: "done" });
      return call.ok ? "ran" : call.reasonCodes[0];
    }
    const lines = () => [...(store.readReceipts() as string[])];
    return { ...given, pay, lines };
  }

  it("needs a total in the policy, and gives no evidence that the policy requires", async () => {
    const { pay } = await proxy();
    expect([
      await pay({}, "1"),
      await pay({ ...daily("50"), required_evidence_types: ["payment_authority"] }, "1"),
    ]).toEqual(["POLICY_DENIED", "POLICY_DENIED"]);
  });

  it("refills a budget when its period ends, and not when its limit or period is edited", async () => {
    const { pay, clock, lines, operator } = await proxy();
    expect(await pay(daily("50", 86_400), "40")).toBe("ran");
    for (const edited of [daily("45", 86_400), daily("50", 3600), daily("50"), daily("50", 86_400)]) {
      expect(await pay(edited, "11")).toBe("BUDGET_EXHAUSTED");
    }
    expect(await pay(daily("50", 3600), "10")).toBe("ran");
    clock.now += HOUR;
    expect(await pay(daily("50", 86_400), "1")).toBe("BUDGET_EXHAUSTED");
    expect((await operator.status()).budgets).toMatchObject([
      { name: "refunds", spent: "50", refillsAt: "2026-07-02T00:00:00.000Z" },
    ]);
    clock.now = START + 15 * HOUR;
    expect((await operator.status()).budgets).toMatchObject([{ spent: "0" }]);
    expect([await pay(daily("50", 86_400), "50"), await pay(daily("50"), "1")]).toEqual(["ran", "BUDGET_EXHAUSTED"]);
    expect(await auditShop(lines())).toMatchObject({ verdict: "verified", findings: [] });
  });

  it("holds a call for a person only if the budget would allow it, and runs it once when they agree", async () => {
    const { pay, operator, lines, clock } = await proxy();
    const rules = { ...daily("50"), approval_above: usd("25") };
    expect([await pay(rules, "51"), await pay(rules, "26"), await pay(rules, "26")]).toEqual([
      "BUDGET_EXHAUSTED",
      "NEW_PERMIT_REQUIRED",
      "NEW_PERMIT_REQUIRED",
    ]);
    const { holds, budgets } = await operator.status();
    expect([holds, budgets]).toMatchObject([
      [{ tool: "refund", arguments: '{"amount":"26","order":"A-1"}' }],
      [{ spent: "0" }],
    ]);
    await operator.answer(holds[0]!.id, { approved: true });
    clock.now += 16 * 60_000;
    expect(await pay(rules, "26")).toBe("NEW_PERMIT_REQUIRED");
    await operator.answer(holds[0]!.id, { approved: true, by: "Finance" });
    expect([await pay(rules, "27"), await pay(rules, "26")]).toEqual(["NEW_PERMIT_REQUIRED", "ran"]);
    expect(JSON.parse(lines().at(-2)!)).toMatchObject({
      signed_for_client: true,
      approval: { method: "command", by: "Finance" },
    });
    expect(await pay({ ...rules, ...daily("500") }, "26")).toBe("NEW_PERMIT_REQUIRED");
    const audit = await auditShop(lines());
    expect(audit).toMatchObject({ verdict: "verified", summary: { next: "Approve or decline 2 held calls." } });
    const waiting = (await operator.status()).holds.map(({ id, amount }) => ({ needs: "approval", id, amount }));
    expect(audit.waiting.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject(
      waiting.sort((a, b) => a.id.localeCompare(b.id)),
    );
  });

  it("takes a person's unsigned answer only from a transport for clients, and counts denials by rule", async () => {
    const { pay, operator, agent, lines } = await proxy();
    const rules = { ...daily("50"), approval_above: usd("25") };
    const [yes, no] = [true, false].map((approved) => ({ answer: { approved, method: "elicitation" } }));
    expect(await pay(rules, "26", { ...yes, client: undefined, envelope: await agent.sign(tool, args("26")) })).toBe(
      "NEW_PERMIT_REQUIRED",
    );
    await expect(operator.answer((await operator.status()).holds[0]!.id, { approved: true })).rejects.toThrow(
      "signed approval",
    );
    expect([await pay(rules, "26", no), await pay(rules, "26", yes)]).toEqual(["APPROVAL_DECLINED", "ran"]);
    const denial = { reason: "POLICY_DENIED", message: "not your order", rule: "own-orders" };
    for (const amount of ["1", "2"]) await pay(rules, amount, { denial });
    expect(await operator.countDenials()).toMatchObject([
      { rule: "own-orders", count: 2 },
      { reason: "APPROVAL_DECLINED", count: 1 },
    ]);
    const { denials, waiting } = await auditShop(lines());
    expect(denials[0]).toEqual({ reason: "POLICY_DENIED", rule: "own-orders", count: 2 });
    expect(waiting.map(({ id }) => id)).toEqual((await operator.status()).holds.map(({ id }) => id));
  });
});

it("recovers what failed after an earlier recovery had begun", async () => {
  const store = memoryReplayStore();
  let [isDown, listing] = [false, Promise.resolve()];
  const { guard, run } = await strictShop({
    store: {
      ...store,
      update: (...given) => (isDown ? Promise.reject(new Error("down")) : store.update(...given)),
      list: (...given) => listing.then(() => store.list(...given)),
    },
  });
  let goOn = () => {};
  listing = new Promise((resolve) => (goOn = resolve));
  const earlier = guard.recover();
  await run("30", () => (isDown = true));
  isDown = false;
  const later = guard.recover();
  goOn();
  await Promise.all([earlier, later]);
  expect((await openOperator(store).status()).open).toEqual([]);
});
