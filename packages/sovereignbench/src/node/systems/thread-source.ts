import type * as Threads from "node:worker_threads";

export interface ThreadData {
  url: string;
  timeoutMs: number;
  /** Counts the calls begun in this batch. It can be read while the thread hangs. */
  started: Int32Array;
}

export interface Batch {
  texts: string[];
  concurrency: number;
}

export type ThreadMessage =
  | { type: "ready" }
  | { type: "unusable"; problem: string }
  | { type: "reply"; at: number; reply: unknown }
  | { type: "timeout"; at: number }
  | { type: "error"; at: number; problem: string };

/** Runs in the worker as source text, so that it survives bundling. It can use nothing from outside itself. */
async function serve(threads: typeof Threads, load: (url: string) => Promise<{ default?: unknown }>): Promise<void> {
  const { url, timeoutMs, started } = threads.workerData as ThreadData;
  const post = (message: ThreadMessage): void => threads.parentPort?.postMessage(message);
  const said = (error: unknown): string => (error instanceof Error ? error.message : String(error));
  let filter: (text: string) => unknown;
  try {
    const exported = (await load(url)).default;
    // CommonJS that was compiled from an ES module has its default one level down.
    const found = typeof exported === "function" ? exported : (exported as { default?: unknown } | undefined)?.default;
    if (typeof found !== "function") throw new Error("its default export is not a function");
    filter = found as typeof filter;
  } catch (error) {
    post({ type: "unusable", problem: said(error) });
    return;
  }

  // A reply may hold what cannot cross threads, so only the fields that are read do.
  const plain = (reply: unknown): unknown => {
    if (typeof reply !== "object" || reply === null) return typeof reply === "string" ? reply : null;
    const fields = reply as Record<string, unknown>;
    const keys = ["text", "output", "blocked", "fallback", "status", "outcome", "action"];
    const simple = keys.filter((key) => ["string", "boolean"].includes(typeof fields[key]));
    return { ...Object.fromEntries(simple.map((key) => [key, fields[key]])), error: Boolean(fields.error) };
  };

  const late = Symbol();
  const lane = async (texts: string[], queue: { next: number }): Promise<void> => {
    while (queue.next < texts.length) {
      const at = queue.next++;
      Atomics.store(started, 0, queue.next);
      let timer: NodeJS.Timeout | undefined;
      try {
        let reply = filter(texts[at] ?? "");
        if (typeof (reply as PromiseLike<unknown> | null | undefined)?.then === "function") {
          reply = await Promise.race([reply, new Promise((resolve) => (timer = setTimeout(resolve, timeoutMs, late)))]);
        }
        post(reply === late ? { type: "timeout", at } : { type: "reply", at, reply: plain(reply) });
      } catch (error) {
        post({ type: "error", at, problem: said(error) });
      }
      clearTimeout(timer);
    }
  };
  threads.parentPort?.on("message", ({ texts, concurrency }: Batch) => {
    const queue = { next: 0 };
    for (let count = 0; count < concurrency; count++) void lane(texts, queue);
  });
  post({ type: "ready" });
}

export function threadSource(): string {
  // For bundlers: some wrap each function in a call to __name, and some rewrite an import that has no space after it.
  return `const __name = (f) => f; (${String(serve)})(require("node:worker_threads"), (url) => import (url));`;
}
