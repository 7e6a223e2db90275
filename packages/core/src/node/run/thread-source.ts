import type * as Threads from "node:worker_threads";

export interface ThreadData {
  url: string;
  timeoutMs: number;
  fields: readonly string[] | undefined;
  /** The id of the last call that was begun. It can be read while the thread hangs. */
  begun: Int32Array;
}

/** Calls are numbered in the order of sending, from 1. */
export interface Batch {
  firstId: number;
  calls: unknown[][];
  concurrency: number;
}

/** The milliseconds that a reply took, or why there is none. */
export type Ending = number | "timeout" | "error" | "bad-reply";

/** In columns, which cross between threads much sooner than an object for each. Id 0 is the loading of the module. */
export interface Answers {
  ids: number[];
  endings: Ending[];
  /** Each reply, or the words of its failure. */
  values: unknown[];
}

/** Runs in the worker as source text, so that it survives bundling. It can use nothing from outside itself. */
async function serve(threads: typeof Threads, load: (url: string) => Promise<{ default?: unknown }>): Promise<void> {
  const { url, timeoutMs, fields, begun } = threads.workerData as ThreadData;
  // A message costs more than a quick call, so answers cross together. Those lost to a hang are asked for again.
  let held: Answers = { ids: [], endings: [], values: [] };
  let due = 0;
  const flush = (): void => {
    if (held.ids.length > 0) threads.parentPort?.postMessage(held);
    [held, due] = [{ ids: [], endings: [], values: [] }, performance.now() + 1];
  };
  const post = (id: number, ending: Ending, value?: unknown, canWait = false): void => {
    held.ids.push(id);
    held.endings.push(ending);
    held.values.push(value);
    if (!canWait || performance.now() > due) flush();
  };
  process.on("exit", flush);
  const said = (error: unknown): string => (error instanceof Error ? error.message : String(error));
  let target: (...args: unknown[]) => unknown;
  try {
    const exported = (await load(url)).default;
    // CommonJS that was compiled from an ES module has its default one level down.
    const found = typeof exported === "function" ? exported : (exported as { default?: unknown } | undefined)?.default;
    if (typeof found !== "function") throw new Error("its default export is not a function");
    target = found as typeof target;
  } catch (error) {
    post(0, "error", said(error));
    return;
  }

  const plain = (reply: unknown): unknown => {
    if (typeof reply === "function" || typeof reply === "symbol") return null;
    if (typeof reply !== "object" || reply === null) return reply;
    const picked = fields?.map((key) => [key, (reply as Record<string, unknown>)[key]] as const);
    const data: unknown = picked && !Array.isArray(reply) ? Object.fromEntries(picked) : reply;
    try {
      return JSON.parse(JSON.stringify(data));
    } catch (error) {
      if (/BigInt/.test(said(error))) return structuredClone(data);
      throw error;
    }
  };

  const late = Symbol();
  const answer = async (id: number, args: unknown[]): Promise<void> => {
    let timer: NodeJS.Timeout | undefined;
    let ending: Ending = "error";
    try {
      Atomics.store(begun, 0, id);
      const start = performance.now();
      let reply = target(...args);
      const isLater = typeof (reply as PromiseLike<unknown> | null | undefined)?.then === "function";
      if (isLater) {
        flush();
        reply = await Promise.race([reply, new Promise((resolve) => (timer = setTimeout(resolve, timeoutMs, late)))]);
      }
      ending = "bad-reply";
      if (reply === late) post(id, "timeout");
      else post(id, performance.now() - start, plain(reply), !isLater && queue.length > 0);
    } catch (error) {
      post(id, ending, said(error));
    }
    clearTimeout(timer);
  };

  threads.parentPort?.on("message", ({ firstId, calls, concurrency }: Batch) => {
    calls.forEach((args, index) => queue.push([firstId + index, args]));
    while (lanes < concurrency && queue.length > 0) void lane();
  });
  const queue: [id: number, args: unknown[]][] = [];
  let lanes = 0;
  const lane = async (): Promise<void> => {
    lanes++;
    for (let call = queue.shift(); call; call = queue.shift()) await answer(...call);
    lanes--;
  };
  post(0, 0);
}

export function threadSource(): string {
  // For bundlers: some wrap each function in a call to __name, and some rewrite an import that has no space after it.
  return `const __name = (f) => f; (${String(serve)})(require("node:worker_threads"), (url) => import (url));`;
}
