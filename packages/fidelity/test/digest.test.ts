import { createHash } from "node:crypto";
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createHeader, digestRun } from "../src/probe/run.js";
import { createPlan } from "./actors.js";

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
