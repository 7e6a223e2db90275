import type { Jobs, Reply, Request } from "./worker/main.js";

/** The build puts the bundle of worker/main.ts here. */
declare const WORKER_SOURCE: string;

const address = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Runs one job at a time off the page's thread. A new job abandons the last, however long that would have taken. */
export class Background {
  private worker: Worker | undefined;
  private abandon: (() => void) | undefined;

  /** Gives `undefined` if the job was abandoned. */
  run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
  ): Promise<Awaited<ReturnType<Jobs[Name]>> | undefined> {
    this.stop();
    const worker = (this.worker ??= new Worker(address));
    return new Promise((resolve, reject) => {
      this.abandon = () => resolve(undefined);
      worker.onmessage = ({ data }: MessageEvent<Reply<Awaited<ReturnType<Jobs[Name]>>>>) => {
        this.abandon = undefined;
        if ("failure" in data) reject(new Error(data.failure));
        else resolve(data.output);
      };
      worker.onerror = ({ message }) => {
        reject(new Error(message || "the browser would not run the checker in a worker"));
        this.stop();
      };
      worker.postMessage({ name, input } satisfies Request);
    });
  }

  stop(): void {
    if (!this.abandon) return;
    this.abandon();
    this.close();
  }

  close(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = this.abandon = undefined;
  }
}
