import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasShared, repositoryPath, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot, executable } from "./cli.js";

const example = (name: string) => readFileSync(repositoryPath("examples", name), "utf8");
const [right, wrong] = [example("leak/right.json"), example("leak/wrong.json")];

it.skipIf(!hasShared)("holds every acceptance case", () => {
  const { status, stdout } = spawnSync(process.execPath, [sharedPath("run-check-cases"), executable]);
  expect(status, String(stdout)).toBe(0);
});

it.each(["leak", "aap", "fidelity", "vate"])("passes the right %s example and fails the wrong one", async (name) => {
  expect((await crossfoot(["check", "--strict", `examples/${name}/right.json`])).status).toBe(0);
  expect((await crossfoot(["check", `examples/${name}/wrong.json`])).status).toBe(1);
});

describe("paths", () => {
  it("walks a folder, skipping other files but not broken records", async () => {
    const cwd = scratchFolder({
      "a/right.json": right,
      "a/cut.json": right.slice(0, -20),
      "a/package.json": '{"name": "x", "version": "1.0.0"}',
      "a/tsconfig.json": "{ // comments are usual here\n}",
      "a/empty.yml": "",
      "a/notes.txt": wrong,
      "a/node_modules/x.json": wrong,
      "a/.cache/x.json": wrong,
    });
    const { summary, findings } = (await crossfoot(["check", "a", "--format", "json"], { cwd })).json();
    expect(summary).toMatchObject({ files: 2, records: 1, errors: 1, skipped: 3 });
    expect(findings[0]).toMatchObject({ file: "a/cut.json", rule: "core/syntax" });
  });

  it("takes globs and standard input, and checks a file once", async () => {
    const cwd = scratchFolder({ "a/b/x.json": wrong, "[odd].json": right });
    const args = ["check", "**/x.json", "./a/b/x.json", "[odd].json", "-", "--format", "json"];
    const { summary, findings } = (await crossfoot(args, { cwd, input: wrong })).json();
    expect(summary).toMatchObject({ files: 3, errors: 2 });
    expect(findings.map(({ file }: any) => file)).toContain("<stdin>");
  });

  const filesOf = async (args: string[], cwd: string) => {
    const { findings } = (await crossfoot(["check", ...args, "--format", "json"], { cwd })).json();
    return [...new Set(findings.map(({ file }: any) => file))];
  };

  it("takes parentheses and the like in a glob as characters", async () => {
    const folders = ["(main)", "(a|b)", "@(main)", "!(main)", "+(main)", "main (1)", "[id]", "a+b"];
    const cwd = scratchFolder(Object.fromEntries([...folders, "main", "a"].map((one) => [`app/${one}/x.json`, wrong])));
    const found = await Promise.all(folders.map((one) => filesOf([`app/${one}/*.json`], cwd)));
    expect(found).toEqual(folders.map((one) => [`app/${one}/x.json`]));
    expect(await filesOf(["app/{a,main}/[!y].json"], cwd)).toEqual(["app/a/x.json", "app/main/x.json"]);
  });

  it("leaves out what --ignore matches, and counts it", async () => {
    const names = ["a/(old)/x.json", "a/old/x.json", "a/x.draft.json", "b/x.json", "x.draft.json"];
    const cwd = join(scratchFolder(Object.fromEntries(names.map((name) => [`build [1]/${name}`, wrong]))), "build [1]");
    const kept = (...globs: string[]) => filesOf([".", ...globs.flatMap((glob) => ["--ignore", glob])], cwd);
    expect(await kept("a/(old)", "./b/")).toEqual(["a/old/x.json", "a/x.draft.json", "x.draft.json"]);
    expect(await kept("*.draft.json", "**/build*")).toEqual(names.slice(0, -1));
    expect(await kept("**/*.draft.json", "a/*/**")).toEqual(["b/x.json"]);
    expect((await crossfoot(["check", ".", "--ignore", "a"], { cwd })).stdout).toContain("Ignored 1 path.");
    expect(await crossfoot(["check", "b/x.json", "--ignore", "b"], { cwd })).toMatchObject({ status: 2 });
  });

  it("counts the config file's globs from its own folder", async () => {
    const files = { "crossfoot.config.yaml": "ignore: [a/old]", "a/old/x.json": wrong, "a/a/old/x.json": wrong };
    expect(await filesOf(["."], join(scratchFolder(files), "a"))).toEqual(["a/old/x.json"]);
  });

  it("with --skip-unknown, skips other files but not broken records or missing files", async () => {
    const cwd = scratchFolder({ "package.json": '{"name": "x"}', "cut.json": right.slice(0, -20) });
    const readHttpStatus = async (...args: string[]) =>
      (await crossfoot(["check", "package.json", ...args], { cwd })).status;
    const flag = "--skip-unknown";
    const statuses = [
      readHttpStatus(),
      readHttpStatus(flag),
      readHttpStatus(flag, "cut.json"),
      readHttpStatus(flag, "gone.json"),
    ];
    expect(await Promise.all(statuses)).toEqual([1, 0, 1, 2]);
  });

  it("reports the other files when one is missing", async () => {
    const run = await crossfoot(["check", "gone.json", "x.json"], { cwd: scratchFolder({ "x.json": wrong }) });
    expect(run).toMatchObject({ status: 2, stdout: expect.stringContaining("Wald") });
    expect(run.stderr).toBe("crossfoot: cannot read gone.json: there is no such file or folder\n");
  });
});

it.each([
  [["check"], "needs PATH"],
  [["check", "other"], "nothing to check"],
  [["check", "empty.json"], "holds no records"],
  [["check", "*.yaml"], "no file matches"],
  [["check", "x.json", "--strcit"], "did you mean --strict?"],
  [["check", "x.json", "--as", "leak"], 'did you mean "leak-report"?'],
  [["check", "x.json", "--as"], "needs a value"],
  [["check", "x.json", "--jobs", "0"], "from 1 to 64"],
  [["check", "x.json", "--format", "jsno"], 'did you mean "json"?'],
  [["check", "-", "--fix"], "standard input"],
  [["chekc"], 'did you mean "check"?'],
  [["x.json"], "crossfoot check x.json"],
  [["explain", "interval"], 'did you mean "sovereignbench/interval"?'],
])("%j cannot be done, and says why", async (args, words) => {
  const cwd = scratchFolder({ "x.json": right, "empty.json": "\n", "other/package.json": "{}" });
  expect(await crossfoot(args, { cwd })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});

it("--as checks a record that could not be recognised", async () => {
  const { findings } = (
    await crossfoot(["check", "-", "--as", "aap-contract", "--format=json"], { input: "{}" })
  ).json();
  expect(findings[0]).toMatchObject({ kind: "aap-contract", rule: "core/missing-key", pointer: "", line: 1 });
});

it("--strict fails on a warning", async () => {
  const input = right.replace('"schemaVersion"', '"Note": "x", "schemaVersion"');
  expect((await crossfoot(["check", "-"], { input })).status).toBe(0);
  expect((await crossfoot(["check", "-", "--strict"], { input })).status).toBe(1);
});

it("colours only when asked, and never under NO_COLOR", async () => {
  const coloured = async (env: Record<string, string>) =>
    (await crossfoot(["check", "-"], { input: wrong, env })).stdout.includes("\u001b[");
  const envs = [{}, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }];
  expect(await Promise.all(envs.map(coloured))).toEqual([false, true, false]);
});

it("is quiet when its reader leaves, and keeps its exit status", () => {
  const cwd = scratchFolder({ "x.jsonl": `${JSON.stringify(JSON.parse(wrong))}\n`.repeat(2000) });
  const script = '"$0" "$1" check x.jsonl --format json | head -c 1; exit "${PIPESTATUS[0]}"';
  const run = spawnSync("bash", ["-c", script, process.execPath, executable], { cwd, encoding: "utf8" });
  expect(run).toMatchObject({ status: 1, stdout: "{", stderr: "" });
});

it("looks up rules and schemas", async () => {
  const rules = (await crossfoot(["rules", "--format", "json"])).json();
  expect(rules).toContainEqual(expect.objectContaining({ id: "aap/risk-accuracy", kinds: ["aap-verification"] }));
  expect((await crossfoot(["explain", "sovereignbench/interval"])).stdout).toContain("R5");
  expect((await crossfoot(["schema", "leak-report"])).json().required).toContain("provenance");
});
