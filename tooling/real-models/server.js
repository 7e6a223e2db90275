// Installs llama.cpp and the models apart from the workspace, and serves a model on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const folder = resolve(process.env.CROSSFOOT_MODELS ?? join(import.meta.dirname, ".installed"));

const LLAMA_CPP = "llama.cpp=9222=cpu*";

export const MODELS = {
  "SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
  "SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
  "SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
};

const [server, python] = [join(folder, "llama/bin/llama-server"), join(folder, "python/bin/python")];

function run(program, ...args) {
  execFileSync(program, args, { stdio: ["ignore", process.stderr, "inherit"] });
}

function weightsOf(model) {
  mkdirSync(folder, { recursive: true });
  if (!existsSync(server))
    run("micromamba", "create", "-qy", "-p", join(folder, "llama"), "-c", "conda-forge", LLAMA_CPP);
  const weights = join(folder, `${model}.gguf`);
  if (existsSync(weights)) return weights;
  if (!existsSync(python)) run("python3", "-m", "venv", join(folder, "python"));
  run(python, "-m", "pip", "install", "-qr", join(import.meta.dirname, "requirements.txt"));
  run(python, join(import.meta.dirname, "convert.py"), `HuggingFaceTB/${model}`, MODELS[model], weights);
  return weights;
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Calls `job` with the address of an OpenAI-compatible server for the model, on one thread, and then ends it. */
export async function withModel(model, job) {
  const [weights, port] = [weightsOf(model), await freePort()];
  const flags = [
    "--host",
    "127.0.0.1",
    "--port",
    String(port),
    "--threads",
    "1",
    "--parallel",
    "1",
    "--ctx-size",
    "4096",
  ];
  const env = { ...process.env, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
  const child = spawn(server, ["--model", weights, "--jinja", "--no-webui", ...flags], { env, stdio: "ignore" });
  const stop = () => child.kill("SIGKILL");
  process.once("exit", stop);
  try {
    const isReady = () =>
      fetch(`http://127.0.0.1:${port}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    while (!(await isReady())) {
      if (child.exitCode !== null) throw new Error(`llama-server exited with status ${child.exitCode}`);
      await sleep(250);
    }
    return await job(`http://127.0.0.1:${port}/v1`);
  } finally {
    stop();
  }
}
