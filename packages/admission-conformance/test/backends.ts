import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { createClient } from "redis";
import { onTestFinished } from "vitest";
import { memoryReplayStore, redisReplayStore, type StateStore } from "../src/admit/index.js";
import { folderReplayStore } from "../src/node/folder-store.js";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
export const DURABLE = ["--appendonly", "yes", "--appendfsync", "always"];

export async function kill(child: ChildProcess) {
  if (child.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
}

export async function startRedis(folder: string, flags = DURABLE) {
  const server = spawn("redis-server", ["--port", "0", "--unixsocket", "redis.sock", ...flags], { cwd: folder });
  onTestFinished(() => kill(server));
  await new Promise((resolve) =>
    server.stdout.on("data", (text) => /ready to accept/i.test(String(text)) && resolve(true)),
  );
  return server;
}

export async function connect(folder: string) {
  const client = createClient({ socket: { path: join(folder, "redis.sock"), tls: false, reconnectStrategy: 20 } });
  await client.on("error", () => undefined).connect();
  onTestFinished(() => client.destroy());
  return client;
}

/** One store's state. Each `open` is another replica's handle on it. */
interface Backend {
  open: () => Promise<StateStore>;
  place?: object;
  breakDown: () => unknown;
}

export const BACKENDS: Record<string, () => Promise<Backend>> = {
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
  async redis() {
    const folder = scratchFolder();
    const server = await startRedis(folder);
    const place = { socket: join(folder, "redis.sock") };
    return { open: async () => redisReplayStore(await connect(folder)), place, breakDown: () => kill(server) };
  },
};
