import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { probeInFolder, readRunFolder } from "../src/node/index.js";
import { readProbeFigures } from "../src/probe/index.js";
import { createHeader, digestRun } from "../src/probe/run.js";
import { createAgent, createJudge, createPlan, seedDraws } from "./actors.js";

it("the digest of transcripts is that of their sorted lines, whatever their ids and the order of their keys", () => {
  const header = createHeader(createPlan(1), { substrate: { modelId: "m" } });
  const text = fc.string({ unit: fc.constantFrom("a", "!", "/", '"', "\\", "1", "é", "😀", "～"), maxLength: 4 });
  const exchange = fc
    .tuple(text, text, fc.boolean())
    .map(([id, reply, idFirst]) => ({ ...(idFirst && { id }), reply, id, endedAt: "", messages: [] }));
  const property = fc.property(fc.uniqueArray(exchange, { selector: ({ id }) => id }), (exchanges) => {
    const lines = [header, ...exchanges].map((line) => `${JSON.stringify(line)}\n`).sort();
    const expected = createHash("sha256").update(lines.join("")).digest("hex");
    expect(digestRun({ header, exchanges }, []).transcripts).toBe(expected);
  });
  fc.assert(property, { seed: SEED });
});

it("a finished folder's transcripts hash to their digest, and still verify in another order and layout", async () => {
  const [folder, draw] = [scratchFolder(), seedDraws(1)];
  const parties = { agent: createAgent(draw, () => 0.5), judge: createJudge(draw) };
  const { results } = await probeInFolder(createPlan(2), folder, { ...parties, substrate: { modelId: "m" } });
  const path = join(folder, "transcripts.jsonl");
  const text = readFileSync(path, "utf8");
  expect(readProbeFigures(results[0]!)!.digests.transcripts).toBe(createHash("sha256").update(text).digest("hex"));
  const [header, ...lines] = text.trimEnd().split("\n");
  writeFileSync(path, [header, ...lines.reverse()].join("\r\n").replaceAll('","', '", "'));
  expect((await readRunFolder(folder)).results).toEqual(results);
});
