import { type ChildProcess, fork, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { createClient } from "redis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { folderReplayStore } from "../src/node/index.js";
import { memoryReplayStore, redisReplayStore, signApproval, type StateStore } from "../src/admit/index.js";
import { keys as sceneKeys, NOW, scene } from "./scene.js";
import { keys, settingsOf, shop, START } from "./shop.js";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

async function kill(child: ChildProcess) {
  if (child.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
}

async function startRedis(folder: string) {
  const flags = ["--port", "0", "--unixsocket", "redis.sock", "--appendonly", "yes", "--appendfsync", "always"];
  const server = spawn("redis-server", flags, { cwd: folder });
  onTestFinished(() => kill(server));
  await new Promise((resolve) =>
    server.stdout.on("data", (text) => /ready to accept/i.test(String(text)) && resolve(true)),
  );
  return server;
}

/** One store's state. Each `open` is another replica's handle on it. */
interface Backend {
  open(): Promise<StateStore>;
  place?: object;
  breakDown?(): unknown;
}

const BACKENDS: Record<string, () => Promise<Backend>> = {
  async memory() {
    const store = memoryReplayStore();
    return { open: async () => store, breakDown: () => (store.update = () => new Promise(() => undefined)) };
  },
  async folder() {
    const folder = join(scratchFolder(), "state");
    return {
      open: async () => folderReplayStore(folder),
      place: { folder },
      breakDown: () => rmSync(folder, { recursive: true }),
    };
  },
  async redis(folder = scratchFolder()) {
    const server = await startRedis(folder);
    const socket = join(folder, "redis.sock");
    async function open() {
      const client = createClient({ socket: { path: socket, tls: false, reconnectStrategy: 20 } });
      await client.on("error", () => undefined).connect();
      onTestFinished(() => client.destroy());
      return redisReplayStore(client);
    }
    return { open, place: { socket }, breakDown: () => kill(server) };
  },
};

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

it.skipIf(!hasRedis)(
  "Redis keeps what was spent across a kill, and charges nothing for the calls that it missed",
  { timeout: 60_000 },
  async () => {
    const folder = scratchFolder();
    const { open, breakDown } = await (BACKENDS.redis as (folder: string) => Promise<Backend>)(folder);
    const store = await open();
    const [patient, hasty] = [await shop({ store, timeoutMs: 50_000 }), await shop({ store, timeoutMs: 50 })];
    const first = await patient.agent.mcp(patient.tool, { order: "A-1", amount: "30" });
    await patient.send(first);
    await breakDown?.();
    for (const amount of ["5", "6"]) expect((await hasty.refund(amount)).code).toBe("REPLAY_STATE_UNAVAILABLE");
    await startRedis(folder);
    expect((await patient.send(first)).code).toBe("REPLAY_DETECTED");
    await patient.refund("30");
    expect(patient.ran.map(({ amount }) => amount)).toEqual(["30", "20"]);
  },
);
