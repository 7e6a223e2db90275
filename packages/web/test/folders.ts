// An honest folder of each standard, made by the command line as the guides do it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { repositoryPath } from "@crossfoot/testing";

export type Folder = Record<string, string>;

interface Tools {
  /** Runs the CLI on arguments that hold no spaces. */
  run: (line: string) => string;
  node: (...args: string[]) => string;
  write: (path: string, text: string) => void;
  /** Copies a file into `sent`. */
  send: (path: string) => void;
}

const EXECUTABLE = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");

/** Each works beside a copy of its standard's examples, and leaves what is sent in `sent`. */
const RECIPES = {
  leak({ run }: Tools) {
    run("leak generate --count 200 --seed 7 --out sent/requests.jsonl");
    run("leak measure --test-set sent/requests.jsonl --about about.json --module toy-filter.mjs --out sent");
  },
  aap({ run, send }: Tools) {
    run("aap keygen --name example.com/frost-watch --out frost");
    run("aap checkpoint ledger.jsonl --key frost.key --out sent/ledger.checkpoint");
    run("aap reputation ledger.jsonl --token-cost 900 --out sent/reputation.json");
    ["ledger.jsonl", "frost.pub"].forEach(send);
  },
  fidelity({ run }: Tools) {
    run(
      "fidelity probe plan.yaml --out sent --model scripted --agent-module scripted-agent.mjs --judge-module scripted-judge.mjs",
    );
  },
  vate({ run, node, write, send }: Tools) {
    const keygen = "vate keygen --trust-bundle trust.json --issuer did:web:";
    run(`${keygen}wallet.example --out wallet --evidence-type payment_authority`);
    run(
      `${keygen}agent.example --out agent --alg Ed25519 --evidence-type runtime_attestation --evidence-type post_execution_receipt`,
    );
    run(`${keygen}shop.example --out shop --evidence-type admission_receipt`);
    run("vate sign admit/evidence/authority.json --key wallet.private.jwk");
    run("vate sign admit/evidence/runtime.json --key agent.private.jwk");
    const inputs =
      "--policy admit/policy.json --trust-bundle trust.json --evidence admit/evidence --key shop.private.jwk";
    write(
      "decision.json",
      run(
        `vate admit admit/large.json ${inputs} --replay-store replay --now 2026-07-01T09:01:00Z --out sent/receipt.json --format json`,
      ),
    );
    write("sent/done.json", node("admit/execute.mjs", "decision.json", "24.50"));
    run("vate sign sent/done.json --key agent.private.jwk");
    ["trust.json", "wallet.public.jwk", "agent.public.jwk", "shop.public.jwk"].forEach(send);
  },
};

export const STANDARDS = Object.keys(RECIPES) as (keyof typeof RECIPES)[];

const made = new Map<string, Folder>();

/** The files by their paths. */
export function honestFolder(standard: keyof typeof RECIPES): Folder {
  if (!made.has(standard)) made.set(standard, make(standard));
  return made.get(standard)!;
}

function make(standard: keyof typeof RECIPES): Folder {
  const cwd = mkdtempSync(join(tmpdir(), "crossfoot-"));
  const sent = join(cwd, "sent");
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd, stdio: "pipe", encoding: "utf8" });
  try {
    cpSync(repositoryPath("examples", standard), cwd, { recursive: true });
    mkdirSync(sent);
    const write = (path: string, text: string) => writeFileSync(join(cwd, path), text);
    const send = (path: string) => cpSync(join(cwd, path), join(sent, path));
    RECIPES[standard]({ run: (line) => node(EXECUTABLE, ...line.split(" ")), node, write, send });
    const files = readdirSync(sent, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files.map(({ parentPath, name }) => join(parentPath, name));
    return Object.fromEntries(paths.map((path) => [relative(sent, path), readFileSync(path, "utf8")]));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
