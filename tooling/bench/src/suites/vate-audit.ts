// `vate audit` of a guard's log, beside a script that only reads and parses its lines. Without a trust bundle the audit
// does everything but verify the signatures, so that run is the one to hold against the floor.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent, createGuard } from "@crossfoot/admission-conformance/guard";
import { saveKey, watchSettings } from "@crossfoot/admission-conformance/node";
import { generateKey, type KeyPair, memoryReplayStore, signEvidence } from "@crossfoot/admission-conformance/verifier";
import { executable, peakMemory, printTable, repositoryPath, type Suite, timeProcesses } from "../measure.js";

const CALLS = 20_000;
const FLOOR = `for (const line of fs.readFileSync(process.argv[1], "utf8").split("\\n")) if (line) JSON.parse(line);`;
const tool = {
  name: "refund",
  resource: "https://shop.example/orders/{order}",
  amount: { argument: "amount", currency: "USD" },
};

/** Every tenth call is denied. Gives the number of receipts. */
async function writeLog(path: string, trustBundle: string, keys: string, calls: number): Promise<number> {
  async function makeKey(name: string, ...evidenceTypes: string[]): Promise<KeyPair["privateJwk"]> {
    const issuer = `did:web:${name}.example`;
    const pair = await generateKey({ issuer });
    await saveKey(pair, join(keys, name), { bundle: trustBundle, issuer, evidenceTypes });
    return pair.privateJwk;
  }
  await makeKey("shop", "admission_receipt", "post_execution_receipt");
  const example = (name: string): string => repositoryPath("examples/vate/guard", name);
  const content = readFileSync(example("authority.json"), "utf8").replace("50.00", "1000000000");
  const proof = await signEvidence(content, await makeKey("wallet", "payment_authority"));
  const signingKey = await makeKey("agent", "admission_request");
  const store = memoryReplayStore();
  const settings = await watchSettings({ policy: example("policy.json"), trustBundle, key: keys });
  const guard = await createGuard({ ...settings, store });
  const refund = guard.fn(tool, () => "done", await createAgent({ signingKey, evidence: [{ content, proof }] }));
  for (let index = 0; index < calls; index++) {
    const order = `${index % 10 === 9 ? "B" : "A"}-${index}`;
    await refund({ order, amount: `${1 + (index % 39)}.50` }).catch(() => undefined);
  }
  let count = 0;
  writeFileSync(path, "");
  for await (const line of store.readReceipts()) {
    appendFileSync(path, `${line}\n`);
    count++;
  }
  return count;
}

const suite: Suite = async ({ scratch, scale }) => {
  const [folder, trustBundle] = [join(scratch, "receipts"), join(scratch, "trust.json")];
  const log = join(folder, "00000001.jsonl");
  mkdirSync(folder);
  const count = await writeLog(log, trustBundle, join(scratch, "keys"), CALLS * scale);
  const signed = { args: [executable, "vate", "audit", folder, "--trust-bundle", trustBundle] };
  const unsigned = { args: [executable, "vate", "audit", folder], status: 1 };
  const ms = await timeProcesses({ floor: { args: ["-e", FLOOR, log] }, unsigned, signed }, 3);
  const head = ["Receipts", "Floor, ms", "Signatures apart, ms", "× the floor", "With signatures, ms", "Peak MB"];
  const row = [count, ms.floor, ms.unsigned, ms.unsigned / ms.floor, ms.signed, peakMemory(signed)];
  printTable("Auditing a guard's log", head, [row]);
};

export default suite;
