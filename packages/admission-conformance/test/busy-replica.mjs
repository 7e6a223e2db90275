// Pays one dollar a call, eight calls at a time, until it is killed. Each payment is one byte of the file `paid`.
import { appendFileSync } from "node:fs";
import { createGuard } from "../dist/admit/guard/index.js";
import { folderReplayStore } from "../dist/node/folder-store.js";

process.once("message", async ({ settings, folder, tool, paid, now }) => {
  const store = folderReplayStore(folder);
  const guard = await createGuard({ ...settings, publicKey() {}, store, now: () => now, timeoutMs: 60_000 });
  const refund = guard.fn(tool, () => appendFileSync(paid, "."), { actor: "app" });
  await Promise.all(
    Array.from({ length: 8 }, async () => {
      for (;;) await refund({ order: "A-1", amount: 1 });
    }),
  );
});
