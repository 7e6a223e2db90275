import { spawnSync } from "node:child_process";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";

/** Reads the file in a heap of 48 MiB, making a list of 200 numbers for each record: 160 MB in all. */
function readInSmallHeap(keep: string) {
  const cwd = scratchFolder({
    "log.jsonl":
      '{"id": 1, "note": "a line of about the length that the lines of a real log have, or a little shorter"}\n'.repeat(
        100_000,
      ),
  });
  const core = pathToFileURL(repositoryPath("packages/core/dist/node/index.js"));
  const program = `import { forEachRecord } from "${core}";
    const kept = [];
    await forEachRecord("log.jsonl", () => { const list = new Array(200).fill(0.5); ${keep} })
      .then(() => console.log("done"), (error) => console.log(error.reason, error.message));`;
  return spawnSync(process.execPath, ["--max-old-space-size=48", "--input-type=module", "-e", program], {
    cwd,
    encoding: "utf8",
  });
}

it("refuses a job that keeps more than the heap holds, before V8 aborts", () => {
  expect(readInSmallHeap("kept.push(list)")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^too-large .* two thirds of Node's heap of 48 MiB/),
  });
});

it("does not count garbage", () => {
  expect(readInSmallHeap("if (kept.push(list) > 10_000) kept.length = 0").stdout).toBe("done\n");
});
