import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { LineProcess } from "../src/node/index.js";

const PROGRAM = `let count = 0;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (line === "crash") { console.error("out of luck"); process.exit(3); }
  if (line !== "hang") console.log(line, ++count);
});`;

it("keeps one process, and starts another after a crash or a hang", async () => {
  const program = new LineProcess(`"${process.execPath}" "${join(scratchFolder({ "a.cjs": PROGRAM }), "a.cjs")}"`);
  const ask = (line: string) => program.ask(line, 60_000);
  expect([await ask("a"), await ask("é")]).toMatchObject([{ line: "a 1" }, { line: "é 2" }]);
  expect(await ask("crash")).toMatchObject({ cause: "exit", message: expect.stringMatching(/status 3.*out of luck/) });
  expect(await ask("b")).toMatchObject({ line: "b 1" });
  expect(await program.ask("hang", 50)).toMatchObject({ cause: "timeout" });
  expect(await ask("c")).toMatchObject({ line: "c 1" });
  await program.close();
});
