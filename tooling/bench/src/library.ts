// Times the library of the build that EXECUTABLE belongs to, and prints the cost as JSON.
// Usage: library EXECUTABLE right|wrong FILE, or library EXECUTABLE guard KEYS CALLS
import { generateKeyPairSync, sign, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type * as Guard from "@crossfoot/admission-conformance/guard";
import type * as Files from "@crossfoot/admission-conformance/node";
import type * as Verifier from "@crossfoot/admission-conformance/verifier";
import { Ajv2020 } from "ajv/dist/2020.js";
import ajvFormats from "ajv-formats";
import type * as Crossfoot from "crossfoot";
import { repositoryPath, timeInTurns } from "./measure.js";

const [executable = "", job, path = "", calls] = process.argv.slice(2);
const load = (name: string): Promise<unknown> => import(pathToFileURL(createRequire(executable).resolve(name)).href);

/** A copy in which one string, a different one for each index, has become a number. */
function breakShape(line: string, index: number): string {
  const texts = [...line.matchAll(/(?<=": ?)"[^"\\]*"/g)];
  const { 0: text = "", index: at = 0 } = texts[index % texts.length] ?? {};
  return `${line.slice(0, at)}7${line.slice(at + text.length)}`;
}

/** Ajv checks the shape alone. It reports every fault, as Crossfoot does. */
async function timeCheck(isRight: boolean): Promise<object> {
  const { check, findKind } = (await load("crossfoot")) as typeof Crossfoot;
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  const kind = findKind(check(JSON.parse(lines[0] ?? "")).kind);
  const validate = ajvFormats.default(new Ajv2020({ strict: false, allErrors: true })).compile(kind.schema);
  const records = lines
    .map((line, index): unknown => JSON.parse(isRight ? line : breakShape(line, index)))
    .filter((record, index) => (isRight ? index % 100 !== 99 : !validate(record)));
  const judgeAll = (passes: (record: unknown) => boolean) => (): void => {
    if (records.some((record) => passes(record) !== isRight)) throw new Error(`${kind.id} was misjudged`);
  };
  const rounds = Math.ceil((isRight ? 100_000 : 25_000) / lines.length);
  const cost = await timeInTurns(
    rounds,
    judgeAll((record) => kind.check(record).ok),
    judgeAll(validate),
  );
  return { ...cost, records: lines.length };
}

/** A guarded call verifies its caller and an authority, and signs two receipts. One in four is narrowed. */
async function timeGuard(count: number): Promise<object> {
  const name = "@crossfoot/admission-conformance";
  const { createAgent, createGuard } = (await load(`${name}/guard`)) as typeof Guard;
  const { watchSettings } = (await load(`${name}/node`)) as typeof Files;
  const { memoryReplayStore, signEvidence } = (await load(`${name}/verifier`)) as typeof Verifier;
  const readKey = (owner: string): Verifier.KeyPair["privateJwk"] =>
    JSON.parse(readFileSync(`${path}/${owner}.private.jwk`, "utf8")) as ReturnType<typeof readKey>;
  const example = repositoryPath("examples/vate/guard");
  const content = readFileSync(`${example}/authority.json`, "utf8").replace("50.00", "1000000000");
  const evidence = [{ content, proof: await signEvidence(content, readKey("wallet")) }];
  const agent = await createAgent({ signingKey: readKey("agent"), evidence });
  const files = { policy: `${example}/policy.json`, trustBundle: "trust.json", key: `${path}/shop.private.jwk` };
  const guard = await createGuard({ ...(await watchSettings(files)), store: memoryReplayStore() });
  const amount = { argument: "amount", currency: "USD", fixed: false };
  const tool = { name: "refund", resource: "https://shop.example/orders/{order}", amount };
  const handler = guard.mcp(tool, () => ({ content: [{ type: "text", text: "done" }] }));
  const rounds = Math.ceil(2000 / count);
  const sent = await Promise.all(
    Array.from({ length: rounds * count }, (_, at) =>
      agent.mcp(tool, { order: `A-${at}`, amount: `${1 + (at % 52)}.50` }),
    ),
  );

  async function callGuard(): Promise<void> {
    for (const call of sent.splice(-count)) {
      const result = await handler(call.arguments, call);
      if ("isError" in result) throw new Error(JSON.stringify(result.content));
    }
  }
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const receipt = Buffer.alloc(2000);
  function signAndVerify(): void {
    for (let done = 0; done < 2 * count; done++)
      verify("sha256", receipt, publicKey, sign("sha256", receipt, privateKey));
  }
  return { ...(await timeInTurns(rounds, callGuard, signAndVerify)), calls: count };
}

console.log(JSON.stringify(await (job === "guard" ? timeGuard(Number(calls)) : timeCheck(job === "right"))));
