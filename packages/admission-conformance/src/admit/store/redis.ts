import { InputError, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { sha256Hex } from "../../check/canonical/digest.js";
import { GRACE_MS, isReplayKey, type StateStore, type StateWrite } from "./store.js";

/** What is used of the official `redis` client. */
export interface RedisClient {
  sendCommand(command: string[]): Promise<unknown>;
}

const REDIS_OPTIONS = {
  /** Starts the name of every key; `crossfoot:vate:` by default. */
  prefix: option.text,
  /** For a service that hides its configuration: your word that it never loses or evicts a write that it confirmed. */
  assumeDurable: option.flag,
};

/** The lease only keeps replicas from undoing each other's work. Safety comes from the comparison in `COMMIT`. */
const LEASE_MS = 1000;
const LONGEST_PAUSE_MS = 4;
const PAGE = 500;

const RUN_ID = "string.match(redis.call('INFO', 'server'), 'run_id:(%x+)') or ''";

/** Takes the lease in KEYS[1], and gives the id of this run of the server and the values of the other keys. */
const READ = `
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return {} end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ${LEASE_MS})
local answer = { ${RUN_ID} }
for i = 2, #KEYS do answer[i] = redis.call('GET', KEYS[i]) or '' end
return answer`;

/** Stores a commit if the server and every value are still those that were read. An empty value means no key. */
const COMMIT = `
local lease, index, log = KEYS[1], KEYS[2], KEYS[3]
local commit = cjson.decode(ARGV[1])
if redis.call('GET', lease) == commit.holder then redis.call('DEL', lease) end
if (${RUN_ID}) ~= commit.run then return 0 end
for _, read in ipairs(commit.reads) do
  if (redis.call('GET', read.name) or '') ~= read.value then return 0 end
end
for _, write in ipairs(commit.writes) do
  if write.value == '' then redis.call('DEL', write.name)
  elseif write.life then redis.call('SET', write.name, write.value, 'PX', write.life)
  else redis.call('SET', write.name, write.value) end
  if write.key and write.value == '' then redis.call('ZREM', index, write.key)
  elseif write.key then redis.call('ZADD', index, write.score, write.key) end
end
redis.call('ZREMRANGEBYSCORE', index, '-inf', commit.expired)
for i = 2, #ARGV do redis.call('RPUSH', log, ARGV[i]) end
return 1`;

/**
 * A store that replicas on many machines can share. You connect and close the client. It refuses a server that could
 * forget what was spent.
 *
 * @example
 * const client = await createClient({ url }).on("error", console.error).connect();
 * const store = redisReplayStore(client);
 */
export function redisReplayStore(client: RedisClient, options: OptionsOf<typeof REDIS_OPTIONS> = {}): StateStore {
  requireOptions("redisReplayStore", options, REDIS_OPTIONS);
  const { prefix = "crossfoot:vate:", assumeDurable = false } = options;
  const [lease, index, log] = [`${prefix}lease`, `${prefix}index`, `${prefix}receipts`];
  const holder = crypto.randomUUID();
  const toName = (key: string): string => prefix + sha256Hex(key);
  const ask = (...command: string[]): Promise<string[]> => client.sendCommand(command) as Promise<string[]>;
  /** A restart may bring another configuration, so each run of the server is checked. */
  let checkedRun: string | undefined;

  async function read(names: string[]): Promise<{ run: string; values: string[] }> {
    for (;;) {
      const [run, ...values] = await ask("EVAL", READ, String(names.length + 1), lease, ...names, holder);
      if (run === undefined) {
        await new Promise((resolve) => setTimeout(resolve, Math.random() * LONGEST_PAUSE_MS));
        continue;
      }
      if (run !== checkedRun && !assumeDurable) await requireDurable(client);
      checkedRun = run;
      return { run, values };
    }
  }

  function encodeWrite({ key, value = "", keepUntil }: StateWrite, now: number): object {
    const isForever = keepUntil === Infinity;
    return {
      name: toName(key),
      value,
      ...(!isForever && { life: String(Math.ceil(Math.max(0, keepUntil - now)) + GRACE_MS) }),
      ...(!isReplayKey(key) && { key, score: isForever ? "+inf" : String(keepUntil) }),
    };
  }

  return {
    async update(keys, change, now) {
      const names = keys.map(toName);
      for (;;) {
        const { run, values } = await read(names);
        const { writes, receipts } = await change(values.map((value) => value || undefined));
        const commit = JSON.stringify({
          holder,
          run,
          reads: names.map((name, at) => ({ name, value: values[at] })),
          writes: writes.map((write) => encodeWrite(write, now)),
          expired: String(now - GRACE_MS),
        });
        if ((await client.sendCommand(["EVAL", COMMIT, "3", lease, index, log, commit, ...receipts])) === 1) return;
      }
    },
    async list(start, now) {
      const keys = (await ask("ZRANGEBYSCORE", index, String(now), "+inf")).filter((key) => key.startsWith(start));
      return keys.length === 0 ? [] : (await ask("MGET", ...keys.map(toName))).filter(Boolean);
    },
    async *readReceipts(skip = 0) {
      for (let from = skip; ; from += PAGE) {
        const lines = await ask("LRANGE", log, String(from), String(from + PAGE - 1));
        yield* lines;
        if (lines.length < PAGE) return;
      }
    },
  };
}

/** A Redis that restarts without its last writes, or evicts keys, would refill budgets. A stock one does the first. */
async function requireDurable(client: RedisClient): Promise<void> {
  async function readSetting(name: string): Promise<unknown> {
    try {
      // The answer is a pair or a map, by the version of the protocol.
      return Object.values((await client.sendCommand(["CONFIG", "GET", name])) as object).at(-1);
    } catch (cause) {
      const hint = "Allow CONFIG GET. If the service promises never to lose a write, set the option assumeDurable.";
      const message = "cannot tell whether this Redis could forget what was spent: CONFIG GET failed";
      throw new InputError(message, { reason: "unusable-system", hint, cause });
    }
  }
  const wanted = [
    ["appendonly", "yes"],
    ["appendfsync", "always"],
    ["no-appendfsync-on-rewrite", "no"],
    ["maxmemory-policy", "noeviction"],
  ] as const;
  const lacking: string[] = [];
  for (const [name, value] of wanted) if ((await readSetting(name)) !== value) lacking.push(`--${name} ${value}`);
  if (lacking.length === 0) return;
  const message = `this Redis could forget what was spent; start it with ${lacking.join(" ")}`;
  throw new InputError(message, { reason: "unusable-system" });
}
