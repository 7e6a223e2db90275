// Runs every ```console block of the docs, page by page, in a scratch folder that holds a copy of examples/.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { hasShared, repositoryPath, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { executable } from "./cli.js";

const pages = ["README.md", ...readdirSync(repositoryPath("docs")).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith(".md") && existsSync(repositoryPath(page)),
);

function stepsOf(markdown: string) {
  const blocks = [...markdown.matchAll(/^```console\n([\s\S]*?)^```/gm)].map((match) => match[1]!);
  return blocks.flatMap((block) =>
    block
      .split(/^\$ /m)
      .slice(1)
      .map((step) => {
        const [, command, output] = /^((?:.*\\\n)*.*)\n([\s\S]*)/.exec(step)!;
        const shown = output!.split("\n").map((line) => line.trim());
        return { command: command!, shown: shown.filter((line) => line !== "" && line !== "…") };
      }),
  );
}

describe.each(pages)("%s", (page) => {
  const markdown = readFileSync(repositoryPath(page), "utf8");
  const steps = stepsOf(markdown);

  if (steps.length > 0) {
    it.skipIf(!hasShared && markdown.includes("$CORPUS"))("shows what its commands print", { timeout: 300_000 }, () => {
      const cwd = scratchFolder();
      cpSync(repositoryPath("examples"), join(cwd, "examples"), { recursive: true });
      mkdirSync(join(cwd, ".bin"));
      symlinkSync(executable, join(cwd, ".bin/crossfoot"));
      const PATH = [join(cwd, ".bin"), dirname(process.execPath), process.env.PATH].join(delimiter);
      const env = { ...process.env, PATH, NO_COLOR: "1", CORPUS: sharedPath("data/vate/conformance/al2-vate-v0.3") };
      for (const { command, shown } of steps) {
        // The launcher has a test of its own.
        const script = `exec 2>&1\n${command.replace("npm start -s --", "crossfoot")}`;
        const { status, stdout } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8", timeout: 100_000 });
        const context = `$ ${command}\n${stdout.slice(0, 5000)}`;
        expect(shown.length > 0 ? [0, 1] : [0], context).toContain(status);
        let from = 0;
        for (const line of shown) {
          from = stdout.indexOf(line, from);
          expect(from, `${context}\nlacks: ${line}`).toBeGreaterThanOrEqual(0);
          from += line.length;
        }
      }
    });
  }

  it("links only to files that exist", () => {
    const targets = [...markdown.matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g)].map((match) => match[1]!);
    expect(targets.filter((target) => !existsSync(repositoryPath(dirname(page), target)))).toEqual([]);
  });
});
