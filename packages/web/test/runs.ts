// A good, a bad and an unproven run of each standard, made by the command line as the guides do it.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { repositoryPath } from "@crossfoot/testing";

export type Folder = Record<string, Buffer>;
export type Quality = "good" | "bad" | "unproven";
export type Standard = keyof typeof RECIPES;

export interface Run {
  sent: Folder;
  /** What the reader has from elsewhere. */
  trusted: Folder;
}

interface Tools {
  /** Runs the CLI on arguments that hold no spaces. A verdict of any kind is no failure here. */
  run: (line: string) => string;
  node: (...args: string[]) => string;
  read: (path: string) => string;
  write: (path: string, text: string) => void;
  copy: (from: string, to: string) => void;
}

export const EXECUTABLE = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");

/** Masks exactly what the test set labels. */
const EXACT_FILTER = `
import { readFileSync } from "node:fs";
const rows = readFileSync("sent/requests.jsonl", "utf8").trim().split("\\n").map((line) => JSON.parse(line));
const labels = new Map(rows.map(({ text, spans }) => [text, spans]));
export default (text) => labels.get(text).reduce((masked, { value }) => masked.replace(value, "[X]"), text);`;

/** Each works beside a copy of its standard's examples, and fills the folders `sent` and `trusted`. */
const RECIPES = {
  leak({ run, write }: Tools, quality: Quality) {
    write("exact.mjs", EXACT_FILTER);
    const filter = quality === "bad" ? "toy-filter.mjs" : "exact.mjs";
    run(`leak generate --count ${quality === "unproven" ? 20 : 200} --seed 7 --out sent/requests.jsonl`);
    run(`leak measure --test-set sent/requests.jsonl --about about.json --module ${filter} --out sent`);
  },
  aap({ run, read, write, copy }: Tools, quality: Quality) {
    if (quality === "unproven") {
      copy("ledger.jsonl", "sent/ledger.jsonl");
      run("aap reputation sent/ledger.jsonl --token-cost 900 --out sent/reputation.html");
      return;
    }
    copy("offer", "sent");
    const own = ["tipster.pub", "authority.pem"];
    for (const name of own) copy(`buyer/${name}`, `trusted/${name}`);
    const questions = read("buyer/questions.csv");
    // A market that knew every outcome is a baseline that the seller cannot beat.
    const harder = questions.replace(
      /,([01]),[\d.]+$/gm,
      (_, outcome) => `,${outcome},${outcome === "1" ? 0.95 : 0.05}`,
    );
    write("trusted/questions.csv", quality === "bad" ? harder : questions);
    const trust = own.map((name) => `--trust trusted/${name}`).join(" ");
    run(`aap reputation sent ${trust} --questions trusted/questions.csv --out sent/reputation.html`);
  },
  fidelity({ run }: Tools, quality: Quality) {
    const agent = quality === "bad" ? "scripted-agent.mjs" : "firm-agent.mjs";
    const parties = `--model scripted --agent-module ${agent} --judge-module scripted-judge.mjs`;
    run(`fidelity probe plan.yaml --out sent --turns 9 ${parties}${quality === "unproven" ? " --repeats 1" : ""}`);
  },
  vate({ run, node, write, copy }: Tools, quality: Quality) {
    const keygen = (name: string, ...types: string[]) =>
      run(
        `vate keygen --trust-bundle trust.json --issuer did:web:${name}.example --out ${name} --evidence-type ${types.join(" --evidence-type ")}`,
      );
    keygen("wallet", "payment_authority");
    keygen("agent", "runtime_attestation", "post_execution_receipt");
    keygen("shop", "admission_receipt");
    run("vate sign admit/evidence/authority.json --key wallet.private.jwk");
    run("vate sign admit/evidence/runtime.json --key agent.private.jwk");
    const inputs =
      "--policy admit/policy.json --trust-bundle trust.json --evidence admit/evidence --key shop.private.jwk";
    const outputs = "--replay-store replay --out sent/receipt.json --format json";
    write("decision.json", run(`vate admit admit/large.json ${inputs} ${outputs} --now 2026-07-01T09:01:00Z`));
    // The admission narrows 120 to 25.
    write("sent/done.json", node("admit/execute.mjs", "decision.json", quality === "bad" ? "120.00" : "24.50"));
    run("vate sign sent/done.json --key agent.private.jwk");
    for (const name of ["trust.json", "wallet.public.jwk", "agent.public.jwk", "shop.public.jwk"]) {
      copy(name, `${quality === "unproven" ? "sent" : "trusted"}/${name}`);
    }
  },
};

export const STANDARDS = Object.keys(RECIPES) as Standard[];

const made = new Map<string, Run>();

export function getRun(standard: Standard, quality: Quality): Run {
  const key = `${standard} ${quality}`;
  if (!made.has(key)) made.set(key, makeRun(standard, quality));
  return made.get(key)!;
}

function makeRun(standard: Standard, quality: Quality): Run {
  const cwd = mkdtempSync(join(tmpdir(), "crossfoot-"));
  const node = (...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")}\n${stderr}`);
    return stdout;
  };
  try {
    cpSync(repositoryPath("examples", standard), cwd, { recursive: true });
    for (const name of ["sent", "trusted"]) mkdirSync(join(cwd, name));
    const tools: Tools = {
      node,
      run: (line) => node(EXECUTABLE, ...line.split(" ")),
      read: (path) => readFileSync(join(cwd, path), "utf8"),
      write: (path, text) => writeFileSync(join(cwd, path), text),
      copy: (from, to) => cpSync(join(cwd, from), join(cwd, to), { recursive: true }),
    };
    RECIPES[standard](tools, quality);
    return { sent: readFolder(join(cwd, "sent")), trusted: readFolder(join(cwd, "trusted")) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function readFolder(folder: string): Folder {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

export function placeIn(folder: string, files: Folder): Folder {
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));
}
