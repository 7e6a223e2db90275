import { errorMessage } from "@crossfoot/core";
import { jobs, type Reply, type Request } from "./jobs.js";

async function answer({ name, input }: Request): Promise<Reply<unknown>> {
  try {
    return { output: await (jobs[name] as (input: unknown) => unknown)(input) };
  } catch (error) {
    return { failure: errorMessage(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void answer(data).then((reply) => postMessage(reply));
});
