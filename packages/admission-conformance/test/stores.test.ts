import { type ChildProcess, fork } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { redisReplayStore, signApproval } from "../src/admit/index.js";
import { digestOf, digestOfBytes } from "../src/check/canonical/index.js";
import { copyReceipts } from "../src/node/open-store.js";
import { BACKENDS, connect, DURABLE, hasRedis, kill, startRedis } from "./backends.js";
import { keys as sceneKeys, NOW, scene } from "./scene.js";
import { evidenceOf, idOf, keys, settingsOf, shop, START, usd } from "./shop.js";

for (const [name, backend] of Object.entries(BACKENDS)) {
  describe.skipIf(name === "redis" && !hasRedis)(`the ${name} store`, { timeout: 60_000 }, () => {
    it("lets two replicas neither overspend nor run a call twice", async () => {
      const { open } = await backend();
      const replicas = [
        await shop({ store: await open(), timeoutMs: 50_000 }),
        await shop({ store: await open(), timeoutMs: 50_000 }),
      ];
      const { agent, tool } = replicas[0]!;
      const calls = await Promise.all(Array.from({ length: 12 }, (_, order) => agent.mcp(tool, { order, amount: 7 })));
      await Promise.all(calls.flatMap((call) => replicas.map(({ send }) => send(call))));
      const ran = replicas.flatMap((replica) => replica.ran);
      expect(ran.map(({ amount }) => amount).sort()).toEqual([1, 7, 7, 7, 7, 7, 7, 7]);
      expect(new Set(ran.map(({ order }) => order)).size).toBe(8);
    });

    it("scopes request ids to their actor, and counts those stored without one", async () => {
      const replayStore = await (await backend()).open();
      const writes = [{ key: '["request","old"]', value: "used", keepUntil: START + 1e6 }];
      await replayStore.update([], async () => ({ writes, receipts: [], durable: true }), START);
      const outcomes = [];
      for (const [actor, request_id] of [
        ["a", "r"],
        ["b", "r"],
        ["a", "r"],
        ["a", "old"],
      ]) {
        const given = scene();
        Object.assign(given.request, { actor, request_id });
        given.runtime.subject.actor = given.authority.subject.actor = actor;
        given.options.replayStore = replayStore;
        outcomes.push((await given.admit()).outcome);
      }
      expect(outcomes).toEqual(["allow", "allow", "deny", "deny"]);
    });

    it("gives everything back when the receipt cannot be saved", async () => {
      const given = scene();
      Object.assign(given.authority, {
        nonce: "n",
        constraints: { max_uses: 1, max_total: { currency: "USD", value: "20" } },
      });
      Object.assign(given.options, {
        replayStore: await (await backend()).open(),
        saveReceipt: () => Promise.reject(new Error("full")),
      });
      await expect(given.admit()).rejects.toThrow("full");
      given.options.saveReceipt = undefined;
      expect([(await given.admit()).outcome, (await given.admit()).outcome]).toEqual(["allow", "deny"]);
    });

    it("lets a held request come back approved under its own id, and no other", async () => {
      const given = scene();
      given.options.replayStore = await (await backend()).open();
      [given.rules.requires_human_approval, given.authority.nonce] = [true, "n"];
      const { receipt } = await given.admit();
      given.request.constraints.max_amount.value = "19";
      expect((await given.admit()).reasonCodes[0]).toBe("REPLAY_DETECTED");
      given.request.constraints.max_amount.value = "18.50";
      const approver = {
        issuer: "did:web:wallet.example",
        signingKey: sceneKeys.wallet.privateJwk,
        now: Date.parse(NOW),
      };
      given.present("approval", "mission_permit", await signApproval(receipt, approver));
      expect([(await given.admit()).outcome, (await given.admit()).outcome]).toEqual(["allow", "deny"]);
    });

    it("denies while it is down", async () => {
      const { open, breakDown } = await backend();
      const { refund, ran, errors } = await shop({ store: await open(), timeoutMs: 100 });
      await breakDown?.();
      const { code, receipt } = await refund("1");
      expect([code, receipt.decision.human_readable_summary, ran, errors.length > 0]).toEqual([
        "REPLAY_STATE_UNAVAILABLE",
        "the replay store failed",
        [],
        true,
      ]);
    });

    if (name === "memory") return;

    it("holds when one of two racing processes is killed in the middle of a call", async () => {
      const { place } = await backend();
      const { agent, tool } = await shop();
      const log = join(scratchFolder(), "ran.log");
      const hears = (child: ChildProcess, word: string) =>
        new Promise((resolve) => child.on("message", (heard) => heard === word && resolve(child)));
      async function replica() {
        const child = fork(join(import.meta.dirname, "replica.mjs"), { execArgv: [] });
        onTestFinished(() => kill(child));
        child.send({
          settings: settingsOf(),
          publicKeys: Object.values(keys).map((key) => key.publicJwk),
          place,
          tool,
          log,
          now: START,
        });
        await hears(child, "ready");
        return child;
      }
      const [doomed, survivor] = await Promise.all([replica(), replica()]);
      const stuck = await agent.mcp(tool, { order: "stuck", amount: 5 });
      const calls = await Promise.all(Array.from({ length: 20 }, (_, order) => agent.mcp(tool, { order, amount: 5 })));
      doomed.send([stuck]);
      await hears(doomed, "stuck");
      doomed.send(calls);
      survivor.send(calls);
      const finished = hears(survivor, "done");
      await vi.waitUntil(() => readFileSync(log, "utf8").split("\n").length > 3, { interval: 1, timeout: 50_000 });
      await kill(doomed);
      await finished;
      survivor.send([stuck, ...calls]);
      await hears(survivor, "done");
      const runs = readFileSync(log, "utf8").trim().split("\n");
      expect(new Set(runs).size).toBe(runs.length);
      expect(runs.length).toBeLessThanOrEqual(10);
    });
  });
}

describe.skipIf(!hasRedis)("Redis", { timeout: 60_000 }, () => {
  async function shopOnRedis(flags: string[], options: { assumeDurable?: boolean } = {}) {
    const folder = scratchFolder();
    const server = await startRedis(folder, flags);
    const client = await connect(folder);
    const store = redisReplayStore(client, options);
    const restart = async (again = flags) => (await kill(server), startRedis(folder, again));
    return { ...(await shop({ store, timeoutMs: 50_000 })), folder, server, client, store, restart };
  }

  it("keeps what was spent across a kill, and charges nothing for the calls that it missed", async () => {
    const { folder, server, store, agent, tool, send, refund, ran } = await shopOnRedis(DURABLE);
    const hasty = await shop({ store, timeoutMs: 50 });
    const first = await agent.mcp(tool, { order: "A-1", amount: "30" });
    await send(first);
    await kill(server);
    for (const amount of ["5", "6"]) expect((await hasty.refund(amount)).code).toBe("REPLAY_STATE_UNAVAILABLE");
    await startRedis(folder);
    expect((await send(first)).code).toBe("REPLAY_DETECTED");
    await refund("30");
    expect(ran.map(({ amount }) => amount)).toEqual(["30", "20"]);
  });

  it.each([
    [[], "--appendonly yes --appendfsync always"],
    [["--appendonly", "yes"], "with --appendfsync always"],
    [[...DURABLE, "--maxmemory-policy", "volatile-lru"], "--maxmemory-policy noeviction"],
    [[...DURABLE, "--rename-command", "CONFIG", ""], "CONFIG GET failed"],
  ])("is refused if it was started with %j, and so could forget", async (flags, advice) => {
    const { refund, ran, errors, restart } = await shopOnRedis(flags);
    expect((await refund("28")).code).toBe("REPLAY_STATE_UNAVAILABLE");
    await restart();
    expect([(await refund("50")).code, ran]).toEqual(["REPLAY_STATE_UNAVAILABLE", []]);
    expect(String(errors[0])).toContain(advice);
  });

  it("is refused if it comes back as a stock server", async () => {
    const { refund, ran, restart, store } = await shopOnRedis(DURABLE);
    await refund("28");
    await restart([]);
    const codes = [await refund("50"), await (await shop({ store })).refund("50")].map(({ code }) => code);
    expect([codes, ran.length]).toEqual([Array(2).fill("REPLAY_STATE_UNAVAILABLE"), 1]);
  });

  it("is noticed to have forgotten, even if it was promised not to", async () => {
    const { refund, ran, errors, restart } = await shopOnRedis([], { assumeDurable: true });
    await refund("28");
    await restart();
    expect([(await refund("50")).code, ran.length]).toEqual(["REPLAY_STATE_UNAVAILABLE", 1]);
    expect(String(errors)).toContain("has forgotten");
  });

  it("keeps a denied request's id for an hour and its grace, not for as long as its authority lasts", async () => {
    const { client, send, agentWith, tool } = await shopOnRedis(DURABLE);
    const agent = await agentWith([
      await evidenceOf({ expires_at: "2099-01-01T00:00:00Z", constraints: { max_total: usd("0") } }),
    ]);
    expect((await send(await agent.mcp(tool, { order: "A-1", amount: "1" }))).code).toBe("BUDGET_EXHAUSTED");
    const lives = await Promise.all((await client.keys("*")).map((key) => client.ttl(key)));
    expect(Math.max(...lives)).toBeGreaterThan(3600);
    expect(Math.max(...lives)).toBeLessThanOrEqual(7200);
  });

  it("goes on from the budgets and ids of the release before", async () => {
    const { client, refund, ran, authority } = await shopOnRedis(DURABLE);
    const toName = (key: string) => `crossfoot:vate:${digestOfBytes(key).value}`;
    await client.set(toName(`evidence:${digestOf(JSON.parse(authority.content)).value}`), "1 30");
    await client.set(toName(JSON.stringify(["transaction", idOf("agent"), "t"])), "used");
    expect((await refund("1", "A-1", { transactionId: "t" })).code).toBe("REPLAY_DETECTED");
    for (const amount of ["15", "15"]) await refund(amount);
    expect(ran.map(({ amount }) => amount)).toEqual(["15", "5"]);
  });

  it("has its receipts copied to a folder, once each, past half a line", async () => {
    const { store } = await shopOnRedis(DURABLE);
    const [{ refund }, dir] = [await shop({ store, receipts: undefined }), scratchFolder()];
    await refund("1");
    await copyReceipts(store, dir);
    appendFileSync(join(dir, "receipts/00000001.jsonl"), '{"half');
    await refund("2");
    await Promise.all([copyReceipts(store, dir), copyReceipts(store, dir)]);
    const lines = readFileSync(join(dir, "receipts/00000001.jsonl"), "utf8").trimEnd().split("\n");
    expect(lines.map((line) => JSON.parse(line).log.entry)).toEqual([1, 2, 3, 4]);
  });
});
