// Opens the store that a command names, and copies the receipts of one that is not a folder.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { errorCode, errorMessage, InputError, optionError } from "@crossfoot/core";
import { withLock } from "@crossfoot/core/node";
import { RESERVATIONS } from "../admit/guard/reservations.js";
import { type RedisClient, redisReplayStore } from "../admit/store/redis.js";
import type { StateStore } from "../admit/store/store.js";
import { folderReplayStore } from "./folder-store.js";
import { listSegments, nameSegment } from "./journal.js";

export interface StorePlace {
  /** A folder store, unless `store` is given. */
  dir?: string | undefined;
  /** A `redis://` or `rediss://` address. It needs the `redis` package. */
  store?: string | undefined;
}

interface Connection extends RedisClient {
  on(event: "error", listener: () => void): unknown;
  connect(): Promise<unknown>;
  destroy(): void;
}

const RECONNECT_MS = 200;
const LOCK_TIMEOUT_MS = 30_000;
const COPIED_SEGMENT_LINES = 2000;

export async function openStore({ dir, store: url }: StorePlace): Promise<{ store: StateStore; close: () => void }> {
  if (url !== undefined) {
    const client = await connectToRedis(url);
    return { store: redisReplayStore(client), close: () => client.destroy() };
  }
  if (dir === undefined) throw optionError("name the store, with --dir or --store");
  const store = folderReplayStore(dir);
  // An update has less time than it takes to seize a lock, or to learn why that cannot be done.
  await store.list(RESERVATIONS, Date.now());
  return { store, close: () => undefined };
}

/** Runs `work` on a store that is in use. A mistyped folder must not pass for a store in which nothing is spent. */
export async function withExistingStore<T>(place: StorePlace, work: (store: StateStore) => Promise<T>): Promise<T> {
  const { dir, store: url } = place;
  if (dir !== undefined && url === undefined && !holdsStore(dir)) {
    throw new InputError(`cannot read ${dir}: it holds no store`, { reason: "not-found" });
  }
  const { store, close } = await openStore(place);
  try {
    return await work(store);
  } finally {
    close();
  }
}

/**
 * Appends to `DIR/receipts` what it lacks of a store's log. A folder store keeps its own there, and needs no copy.
 *
 * @throws InputError if the folder has receipts that the store does not: it was emptied, or is another store.
 */
export function copyReceipts(store: StateStore, dir: string): Promise<void> {
  mkdirSync(join(dir, "receipts"), { recursive: true });
  return withLock(join(dir, "copy"), LOCK_TIMEOUT_MS, async () => {
    const last = findLastReceipt(dir);
    let count = last ? last.entry - 1 : 0;
    let awaited = last?.line;
    for await (const line of store.readReceipts(count)) {
      const segment = Math.floor(count++ / COPIED_SEGMENT_LINES) + 1;
      if (awaited === undefined) appendFileSync(join(dir, "receipts", nameSegment(segment)), `${line}\n`);
      else if (line === awaited) awaited = undefined;
      else break;
    }
    if (awaited === undefined) return;
    throw new InputError(`${dir} has receipts that this store lacks, so the store does not know what was spent`, {
      reason: "conflict",
      hint: "Restore the store that it was used with, or name a new folder to start the budgets again.",
    });
  });
}

/** The last whole line of a copy, and its place in the log. Half a line, which a kill may have left, is cut off. */
function findLastReceipt(dir: string): { line: string; entry: number } | undefined {
  for (const path of listSegments(dir).reverse()) {
    const bytes = readFileSync(path);
    truncateSync(path, bytes.lastIndexOf("\n") + 1);
    const lines = bytes.toString().split("\n").slice(0, -1);
    const line = lines.at(-1);
    const earlier = (Number.parseInt(basename(path), 10) - 1) * COPIED_SEGMENT_LINES;
    if (line !== undefined) return { line, entry: earlier + lines.length };
  }
  return undefined;
}

function holdsStore(dir: string): boolean {
  return (
    existsSync(join(dir, "store")) || (existsSync(dir) && readdirSync(dir).some((name) => name.endsWith(".claim")))
  );
}

/** No message quotes the address, which may hold a password. */
async function connectToRedis(url: string): Promise<Connection> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw optionError("a store's address must be a redis:// or rediss:// URL");
  }
  const { createClient } = await importRedis();
  let hasConnected = false;
  // While it is cut off, commands fail at once, and calls are denied.
  const socket = { reconnectStrategy: (_: number, cause: Error) => (hasConnected ? RECONNECT_MS : cause) };
  const client = createClient({ url, socket, disableOfflineQueue: true });
  client.on("error", () => undefined);
  try {
    await client.connect();
  } catch (cause) {
    throw new InputError(`cannot reach Redis: ${errorMessage(cause)}`, { reason: "unreachable", cause });
  }
  hasConnected = true;
  return client;
}

async function importRedis(): Promise<{ createClient: (options: object) => Connection }> {
  // Not a literal, so that no bundler looks for a package that most users do not have.
  const name = "redis";
  try {
    return (await import(name)) as { createClient: (options: object) => Connection };
  } catch (cause) {
    if (!errorCode(cause)?.includes("MODULE_NOT_FOUND")) throw cause;
    throw new InputError("a Redis store needs the redis package", {
      reason: "not-found",
      hint: "Install it where Crossfoot is: npm install redis, with --global if Crossfoot is global.",
    });
  }
}
