import { option, requireOptions } from "@crossfoot/core";
import { sha256Hex } from "../../check/canonical/digest.js";
import { GRACE_MS, inTurn, USED } from "./store.js";
import type { StateStore } from "../types.js";

/** What is used of the official `redis` client. */
export interface RedisClient {
  sendCommand(command: string[]): Promise<unknown>;
}

/**
 * Compares and sets. Each key has three arguments: the value that was read, the value to write, and its lifetime in
 * milliseconds. An empty value means no key; a lifetime of 0 means for ever, and of -1 leaves the key as it is.
 */
const COMMIT = `
for i, key in ipairs(KEYS) do
  if (redis.call('GET', key) or '') ~= ARGV[3 * i - 2] then return 0 end
end
for i, key in ipairs(KEYS) do
  local value, life = ARGV[3 * i - 1], ARGV[3 * i]
  if life == '-1' then
  elseif value == '' then redis.call('DEL', key)
  elseif life == '0' then redis.call('SET', key, value)
  else redis.call('SET', key, value, 'PX', life) end
end
return 1`;

/**
 * A store that replicas on many machines can share. You connect and close the client.
 *
 * @example
 * const client = await createClient({ url }).on("error", console.error).connect();
 * const store = redisReplayStore(client);
 */
export function redisReplayStore(client: RedisClient, options: { prefix?: string | undefined } = {}): StateStore {
  requireOptions("redisReplayStore", options, { prefix: option.text });
  const { prefix = "crossfoot:vate:" } = options;
  const turn = inTurn();
  const lifetime = (keepUntil: number, now: number): string =>
    String(keepUntil === Infinity ? 0 : Math.ceil(Math.max(0, keepUntil - now)) + GRACE_MS);

  const update: StateStore["update"] = (keys, change, now) =>
    turn(async () => {
      const names = keys.map((key) => prefix + sha256Hex(key));
      for (;;) {
        const read = (await client.sendCommand(["MGET", ...names])) as (string | null)[];
        const writes = change(read.map((value) => value ?? undefined));
        if (writes.length === 0) return;
        const values = keys.flatMap((key, index) => {
          const write = writes.find((one) => one.key === key);
          return [read[index] ?? "", write?.value ?? "", write ? lifetime(write.keepUntil, now) : "-1"];
        });
        if ((await client.sendCommand(["EVAL", COMMIT, String(names.length), ...names, ...values])) === 1) return;
      }
    });

  return {
    update,
    async claim(key, keepUntil, now) {
      let first = false;
      const change: Parameters<StateStore["update"]>[1] = ([value]) => {
        first = value === undefined;
        return first ? [{ key, value: USED, keepUntil }] : [];
      };
      await update([key], change, now);
      return first;
    },
  };
}
