import { describe, expect, it, vi } from "vitest";
import * as vate from "../src/admit/index.js";
import { scene } from "./scene.js";
import { idOf, settingsOf, shop, trustBundle } from "./shop.js";

const settled = () => new Promise((resolve) => setImmediate(resolve));

function gate() {
  let open = (): void => undefined;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

describe("a store that answers after the time-out", () => {
  type Update = (write: () => unknown, tryOnly: () => unknown, late: Promise<void>) => Promise<unknown>;
  const cases: [string, Update][] = [
    ["wrote in time", async (write, _, late) => (await write(), late)],
    ["wrote late", (write, _, late) => late.then(write)],
    ["lost a race and tried again", async (write, tryOnly, late) => (await tryOnly(), late.then(write))],
    // Nobody knows whether it wrote, and to give back what was never taken would overspend.
    ["failed", async (_, tryOnly, late) => (await tryOnly(), late.then(() => Promise.reject(new Error("lost"))))],
    ["wrote, and lost its answer", async (write) => (await write(), Promise.reject(new Error("lost")))],
  ];

  /** A store in memory whose next charge of a budget, once `arm` is called, goes as `update` has it. */
  function slowStore(update: Update) {
    const [memory, { open, opened }] = [vate.memoryReplayStore(), gate()];
    let isArmed = false;
    const store: vate.StateStore = {
      ...memory,
      async update(keys, change, now) {
        const write = () => memory.update(keys, change, now);
        const tryOnly = () => memory.update(keys, async (values) => ({ ...(await change(values)), writes: [] }), now);
        if (!isArmed || !keys.some((key) => key.startsWith("budget:"))) return write();
        isArmed = false;
        await update(write, tryOnly, opened);
      },
    };
    return { store, open, arm: () => (isArmed = true) };
  }

  it.each(cases)("and %s leaves a guard's budget as it was", async (_, update) => {
    const { store, open, arm } = slowStore(update);
    const { refund, ran } = await shop({ store, timeoutMs: 300 });
    await refund("10");
    arm();
    expect((await refund("30", "A-1", { transactionId: "t" })).code).toBe("REPLAY_STATE_UNAVAILABLE");
    open();
    await settled();
    await refund("30", "A-1", { transactionId: "t" });
    await refund("30");
    expect(ran.map(({ amount }) => amount)).toEqual(["10", "30", "10"]);
  });

  it.each(cases)("and %s lets a verifier admit the same request once", async (_, update) => {
    const [{ store, open, arm }, given] = [slowStore(update), scene()];
    Object.assign(given.options, { replayStore: store, timeoutMs: 300 });
    given.authority.constraints.max_uses = 1;
    arm();
    const results = [await given.admit()];
    open();
    await settled();
    results.push(await given.admit(), await given.admit());
    const codes = results.map(({ reasonCodes }) => reasonCodes[0]);
    expect(codes).toEqual(["REPLAY_STATE_UNAVAILABLE", "EVIDENCE_VERIFIED", "REPLAY_DETECTED"]);
  });

  it("does not free the id of a held request that has since been admitted", async () => {
    const [{ open, opened }, given] = [gate(), scene()];
    given.options.saveReceipt = () => opened.then(() => Promise.reject(new Error("full")));
    given.rules.requires_human_approval = true;
    await given.sign();
    const held = (await given.verifier()).admit(given.request);
    await vi.waitUntil(async () => (await given.options.replayStore!.list("budget:", 0)).length > 0);
    [given.rules.requires_human_approval, given.options.saveReceipt] = [false, undefined];
    expect((await given.admit()).outcome).toBe("allow");
    open();
    await expect(held).rejects.toThrow("full");
    expect((await given.admit()).reasonCodes[0]).toBe("REPLAY_DETECTED");
  });
});

describe("a slow reload", () => {
  function revoked() {
    const bundle = trustBundle();
    bundle.issuers.find(({ issuer_id }) => issuer_id === idOf("wallet"))!.status = "revoked";
    return settingsOf({}, bundle);
  }

  it("does not bring back a key that a later one revoked", async () => {
    const { open, opened } = gate();
    const answers = [opened.then(() => settingsOf()), Promise.resolve(revoked())];
    const { agent, tool, send, refund } = await shop({ reload: () => answers.shift() });
    const calls = await Promise.all(["1", "2"].map((amount) => agent.mcp(tool, { order: "A-1", amount })));
    const results = calls.map(send);
    await settled();
    open();
    const codes = [...(await Promise.all(results)), await refund("3")].map(({ code }) => code);
    expect(codes).toEqual(Array(3).fill("TRUST_ANCHOR_REVOKED"));
  });

  it("denies the calls that wait too long for it, and still counts when it ends", async () => {
    const { open, opened } = gate();
    const answers = [opened.then(revoked)];
    const { agent, tool, send, refund } = await shop({ reload: () => answers.shift(), timeoutMs: 10 });
    const first = send(await agent.mcp(tool, { order: "A-1", amount: "1" }));
    expect((await refund("2")).code).toBe("CONFIGURATION_UNAVAILABLE");
    open();
    expect([(await first).code, (await refund("3")).code]).toEqual(Array(2).fill("TRUST_ANCHOR_REVOKED"));
  });
});
