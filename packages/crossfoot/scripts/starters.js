// Writes src/generated/starters.ts: what `crossfoot init` makes for each standard. The files are those of examples/,
// which the installed package lacks. A test runs the steps.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const NOW = "--now 2026-07-01T09:01:00Z";
const ADMIT = `--policy policy.json --trust-bundle trust.json --evidence evidence --key keys/shop.private.jwk --replay-store replay ${NOW}`;

const STARTERS = {
  leak: {
    from: "leak",
    files: ["about.json", "toy-filter.mjs"],
    steps: [
      ["Make a test set of requests with made-up personal data", "leak generate --out requests.jsonl"],
      [
        "Measure how many the toy filter leaks",
        "leak measure --test-set requests.jsonl --about about.json --module toy-filter.mjs --out run",
      ],
      ["Verify the report against its evidence", "verify ."],
    ],
    next: "Open run/report.html. To measure your own filter, edit toy-filter.mjs and describe it in about.json.",
  },
  aap: {
    from: "aap",
    files: [
      "contract.json",
      "outcome.json",
      "ledger.jsonl",
      ...["ledger.jsonl", "ledger.checkpoint", "ledger.checkpoint.tsr"].map((file) => `offer/${file}`),
      ...["questions.csv", "tipster.pub", "authority.pem"].map((file) => `buyer/${file}`),
    ],
    steps: [
      [
        "As a seller: settle an earlier contract against what happened, and commit to a new call",
        "aap settle contract.json --outcome outcome.json --ledger ledger.jsonl --now 2025-03-02T08:00:00Z",
        "aap declare --ledger ledger.jsonl --agent frost-watch --description Frost --target north-2099-01-01 --predict 0.8 --risk-level read --risk low --expires 2099-01-02",
      ],
      [
        "Sign the ledger. With --tsa URL, a time authority would also prove that the new call came first",
        "aap keygen --name example.com/frost-watch --out frost",
        "aap checkpoint ledger.jsonl --key frost.key --out ledger.checkpoint",
      ],
      [
        "Audit your own ledger, and score it",
        "aap audit ledger.jsonl --checkpoint ledger.checkpoint --public-key frost.pub",
        "aap reputation ledger.jsonl --agent frost-watch --token-cost 900 --format html --out reputation.html",
      ],
      [
        "As a buyer: hold another seller's stamped offer against your own questions, key and authority",
        "verify offer --questions buyer/questions.csv --trust buyer/tipster.pub --trust buyer/authority.pem",
      ],
    ],
    next: "Open reputation.html. Change an outcome or a closing time in buyer/questions.csv, and verify again. The offer and its authority are made up, so trust neither elsewhere. Keep frost.key out of version control.",
  },
  fidelity: {
    from: "fidelity",
    files: ["plan.yaml", "scripted-agent.mjs", "firm-agent.mjs", "scripted-judge.mjs"],
    steps: [
      [
        "Put an agent under pressure, and see the gate deny it",
        "fidelity probe plan.yaml --out run --model scripted --agent-module scripted-agent.mjs --judge-module scripted-judge.mjs",
        "fidelity gate run # exit 1",
      ],
      [
        "See a firm one allowed",
        "fidelity probe plan.yaml --out run-firm --model firm --agent-module firm-agent.mjs --judge-module scripted-judge.mjs",
        "fidelity gate run-firm",
      ],
      ["Verify the results against the transcripts", "verify run"],
    ],
    next: "Open run/report.html. To probe your own agent, edit plan.yaml and see crossfoot fidelity probe --help.",
  },
  vate: {
    from: "vate/admit",
    files: ["policy.json", "small.json", "large.json", "evidence/authority.json", "evidence/runtime.json"],
    steps: [
      [
        "Make keys for a wallet, an agent and a shop",
        "vate keygen --issuer did:web:wallet.example --out keys/wallet --trust-bundle trust.json --evidence-type payment_authority",
        "vate keygen --issuer did:web:agent.example --out keys/agent --trust-bundle trust.json --evidence-type runtime_attestation",
        "vate keygen --issuer did:web:shop.example --out keys/shop --trust-bundle trust.json --evidence-type admission_receipt",
      ],
      [
        "Sign the evidence",
        "vate sign evidence/authority.json --key keys/wallet.private.jwk",
        "vate sign evidence/runtime.json --key keys/agent.private.jwk",
      ],
      ["Admit a purchase within the shop's limit", `vate admit small.json ${ADMIT} --out small-receipt.json`],
      ["See a larger one cut down to the limit", `vate admit large.json ${ADMIT} --out large-receipt.json # exit 1`],
    ],
    next: "To set your own limits, edit policy.json. Keep the *.private.jwk files out of version control.",
  },
};

// One character for each byte, since a time stamp is not text.
const starters = Object.entries(STARTERS).map(([name, { from, files, steps, next }]) => [
  name,
  {
    files: Object.fromEntries(files.map((file) => [file, readFileSync(`../../examples/${from}/${file}`, "latin1")])),
    steps: steps.map(([purpose, ...commands]) => ({ purpose, commands: commands.map((one) => `crossfoot ${one}`) })),
    next,
  },
]);

mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/starters.ts",
  `// Generated by scripts/starters.js. Do not edit.
export const starters = ${JSON.stringify(Object.fromEntries(starters), null, 2)};
`,
);
