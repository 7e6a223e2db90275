import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const RULE = "aap/self-audit";
const right = JSON.parse(readFileSync(repositoryPath("examples/aap/right.json"), "utf8"));
const record = JSON.stringify({ ...right, auditor: right.agent_id });
const config = (settings: object) => JSON.stringify(settings, null, 2);

function check(files: Record<string, string>, args: string[] = [], folder = ".") {
  const cwd = join(scratchFolder({ ".git/HEAD": "", [join(folder, "a.json")]: record, ...files }), folder);
  return crossfoot(["check", "a.json", "--format", "json", ...args], { cwd });
}

async function outcome(...args: Parameters<typeof check>) {
  const { status, json } = await check(...args);
  const { errors, warnings } = json().summary;
  return { status, errors, warnings, severity: json().findings.find(({ rule }: any) => rule === RULE)?.severity };
}

const WARNS = { status: 0, errors: 0, warnings: 1, severity: "warning" };
const FAILS = { status: 1, errors: 1, warnings: 0, severity: "error" };
const SILENT = { status: 0, errors: 0, warnings: 0, severity: undefined };
const off = config({ rules: { [RULE]: "off" } });

describe("a warning", () => {
  it("is turned off or into an error by a flag", async () => {
    expect(await outcome({})).toEqual(WARNS);
    expect(await outcome({}, ["--rule", `${RULE}=error`])).toEqual(FAILS);
    expect(await outcome({}, ["--rule", `${RULE}=off`, "--strict"])).toEqual(SILENT);
  });

  it.each([
    ["crossfoot.config.json", config({ rules: { [RULE]: "error" } }), FAILS],
    ["crossfoot.config.json", `\ufeff${off.replaceAll("\n", "\r\n")}`, SILENT],
    ["crossfoot.config.yaml", `# ours\nrules:\n  ${RULE}: off\n`, SILENT],
    ["crossfoot.config.yml", "strict: true\n", { ...WARNS, status: 1 }],
  ])("is set by %s (%#)", async (name, text, expected) => {
    expect(await outcome({ [name]: text })).toEqual(expected);
  });

  it("follows a flag before the file, and --config before the nearest file", async () => {
    expect(await outcome({ "crossfoot.config.json": off }, ["--rule", `${RULE}=error`])).toEqual(FAILS);
    expect(await outcome({ "crossfoot.config.json": off, "ci.json": "{}" }, ["--config", "ci.json"])).toEqual(WARNS);
  });

  it("follows the nearest file above, within the repository", async () => {
    expect(await outcome({ "crossfoot.config.json": off }, [], "a/b")).toEqual(SILENT);
    expect(await outcome({ "crossfoot.config.json": off, "a/crossfoot.config.json": "{}" }, [], "a/b")).toEqual(WARNS);
    expect(await outcome({ "crossfoot.config.json": off, "a/.git/HEAD": "" }, [], "a/b")).toEqual(WARNS);
  });
});

it.each([
  [{}, ["--rule", "aap/self-audti=off"], `did you mean "${RULE}"`],
  [{}, ["--rule", "self-audit=off"], `did you mean "${RULE}"`],
  [{}, ["--rule", RULE], "ID=LEVEL"],
  [{}, ["--rule", `${RULE}=loud`], '"off", "warning" or "error"'],
  [{}, ["--rule", "sovereignbench/interval=off"], "cannot be set"],
  [{}, ["--config", "lost.json"], "lost.json"],
  [
    { "crossfoot.config.json": config({ rules: { "aap/self-audti": "off" } }) },
    [],
    /did you mean.*\n.*config\.json:3:5/,
  ],
  [{ "crossfoot.config.json": config({ rule: {} }) }, [], /"rules".*\n.*config\.json:2:3/],
  [{ "crossfoot.config.json": config({ strict: "yes" }) }, [], "true or false"],
  [{ "crossfoot.config.json": config({ ignore: "drafts" }) }, [], "/ignore"],
  [{ "crossfoot.config.json": config({ rules: { [RULE]: "eror" } }) }, [], 'did you mean "error"'],
  [{ "crossfoot.config.yaml": "strict: false\n---\nstrict: true\n" }, [], "should hold one object"],
  [{}, ["--ignore", "!a.json"], "does not start with !"],
  [{}, ["--ignore", ""], "not empty"],
  [{ "crossfoot.config.json": '{ "rules": ' }, [], "crossfoot.config.json:1:"],
])("refuses %j %j", async (files, args, message) => {
  const { status, stdout, stderr } = await check(files, args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});

it.each([
  ["sarif", '"level":"error"'],
  ["junit", "<failure "],
  ["github", "::error file=a.json,line=1,"],
  ["markdown", "| error | a.json:1:"],
])("--format %s reports a warning that was made an error", async (format, shown) => {
  const cwd = scratchFolder({ "a.json": record });
  const { status, stdout } = await crossfoot(["check", "a.json", "--format", format, "--rule", `${RULE}=error`], {
    cwd,
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining(shown)]);
});
