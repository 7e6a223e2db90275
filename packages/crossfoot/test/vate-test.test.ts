import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasShared, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const FLAKY = `
  for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
    const { id, input } = JSON.parse(line);
    if (input.trust_queries) throw new Error("no trust store");
    if (input.attenuations) continue;
    console.log(JSON.stringify({ id, outcome: "allow", should_execute: true, reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"] }));
  }`;

describe.skipIf(!hasShared)("vate test", { timeout: 120_000 }, () => {
  it("loses one case to a crash and one to a hang", async () => {
    const cwd = scratchFolder({ "flaky.mjs": FLAKY });
    const cases = [
      "allow-replay-state-unused",
      "allow-valid-admission",
      "deny-attenuation-unsafe-path",
      "deny-kid-mismatch",
    ];
    const run = await crossfoot(
      [
        ...["vate", "test", "--corpus-root", sharedPath("data/vate/conformance/al2-vate-v0.3")],
        ...["--command", `"${process.execPath}" flaky.mjs`, "--timeout", "4", "--format", "json"],
        ...["--out", "results.json", "--starter", "starter.json", ...cases.flatMap((id) => ["--case", id])],
      ],
      { cwd },
    );
    expect(run.status).toBe(1);
    expect(run.json().cases).toEqual({ cases: 4, right: 2, wrong: 0, errored: 2, skipped: 0 });
    const { results } = JSON.parse(readFileSync(join(cwd, "results.json"), "utf8"));
    expect(results.map(({ status }: any) => status)).toEqual(["completed", "completed", "error", "error"]);
    expect(results[2].limitations[0]).toContain("no answer within");
    expect((await crossfoot(["check", "results.json", "starter.json", "--strict"], { cwd })).status).toBe(0);
  });
});
