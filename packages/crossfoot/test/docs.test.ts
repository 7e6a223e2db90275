// Follows every link, and runs every ```console block of the docs, page by page, in a scratch folder that holds a copy
// of examples/. A command must exit with 0, or with the status that a comment at its end names: `# exit 1`.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { hasShared, repositoryPath, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { executable } from "./cli.js";

const docs = readdirSync(repositoryPath("docs"), { recursive: true, encoding: "utf8" });
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...docs.filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
  ...["packages", "tooling"]
    .flatMap((parent) => readdirSync(repositoryPath(parent)).map((name) => `${parent}/${name}/README.md`))
    .filter((page) => existsSync(repositoryPath(page))),
];

/** The anchors that GitHub gives a page's headings. */
function listAnchors(path: string) {
  const prose = readFileSync(path, "utf8").replace(/^```[^]*?^```/gm, "");
  return [...prose.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function stepsOf(markdown: string) {
  const blocks = [...markdown.matchAll(/^```console\n([\s\S]*?)^```/gm)].map((match) => match[1]!);
  return blocks.flatMap((block) =>
    block
      .split(/^\$ /m)
      .slice(1)
      .map((step) => {
        const [, command, output] = /^((?:.*\\\n)*.*)\n([\s\S]*)/.exec(step)!;
        const shown = output!.split("\n").map((line) => line.trim());
        const exit = Number(/# exit (\d+)$/.exec(command!)?.[1] ?? 0);
        return { command: command!, exit, shown: shown.filter((line) => line !== "" && line !== "…") };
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
      for (const { command, exit, shown } of steps) {
        // The launcher has a test of its own.
        const script = `set -o pipefail\nexec 2>&1\n${command.replace("npm start -s --", "crossfoot")}`;
        const { status, stdout } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8", timeout: 100_000 });
        const context = `$ ${command}\n${stdout.slice(0, 5000)}`;
        expect(status, context).toBe(exit);
        let from = 0;
        for (const line of shown) {
          from = stdout.indexOf(line, from);
          expect(from, `${context}\nlacks: ${line}`).toBeGreaterThanOrEqual(0);
          from += line.length;
        }
      }
    });
  }

  it("links only to files and headings that exist", () => {
    const links = [...markdown.matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map((match) => match[1]!);
    const broken = links.filter((link) => {
      const [file, anchor] = link.split("#");
      const path = file ? repositoryPath(dirname(page), file) : repositoryPath(page);
      return !existsSync(path) || (anchor !== undefined && !listAnchors(path).includes(anchor));
    });
    expect(broken).toEqual([]);
  });
});

it("README.md: the library's example prints a right report's rate", () => {
  const [, example] = /^```ts\n([^]*?)^```/m.exec(readFileSync(repositoryPath("README.md"), "utf8"))!;
  const text = readFileSync(repositoryPath("examples/leak/right.json"), "utf8");
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
    cwd: repositoryPath("packages/crossfoot"),
    input: `const text = ${JSON.stringify(text)};\n${example}`,
    encoding: "utf8",
  });
  expect({ stdout, stderr }).toEqual({ stdout: "0.1014\n", stderr: "" });
});
