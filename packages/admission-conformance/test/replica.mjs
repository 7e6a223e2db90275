// One replica of a guarded tool, for the tests that kill it. It logs each run, and never finishes the order "stuck".
import { appendFileSync } from "node:fs";
import { createGuard } from "../dist/admit/guard/index.js";
import { folderReplayStore } from "../dist/node/folder-store.js";
import { redisReplayStore } from "../dist/admit/index.js";

async function storeAt({ folder, socket }) {
  if (folder) return folderReplayStore(folder);
  const { createClient } = await import("redis");
  return redisReplayStore(await createClient({ socket: { path: socket } }).connect());
}

process.once("message", async ({ settings, publicKeys, place, tool, log, now }) => {
  const publicKey = ({ kid }) => publicKeys.find((key) => key.kid === kid);
  const guard = await createGuard({
    ...settings,
    publicKey,
    store: await storeAt(place),
    receipts() {},
    now: () => now,
    timeoutMs: 60_000,
  });
  const handler = guard.mcp(tool, ({ order, amount }) => {
    appendFileSync(log, `${order} ${amount}\n`);
    return order === "stuck" ? new Promise(() => process.send("stuck")) : {};
  });
  process.on("message", async (calls) => {
    await Promise.all(calls.map((call) => handler(call.arguments, call)));
    process.send("done");
  });
  process.send("ready");
});
