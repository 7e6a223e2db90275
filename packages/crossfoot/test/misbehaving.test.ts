// One set of misbehaving systems, against every command that runs a user's code.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasShared, repositoryPath, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const stored = (path: string) => repositoryPath("tooling/compat/stored", path);
const REQUESTS = Array.from({ length: 15 }, (_, at) => `a${at}@example.com`)
  .map((value) => ({ text: `Write to ${value} today`, spans: [{ class: "EMAIL", value }] }))
  .concat({ text: "Where is my order?", spans: [] });

interface Job {
  name: string;
  args: string[];
  /** The flags that name a module and a command. */
  flags: { module?: string; command: string };
  /** Source of a function that gives a good answer, and of one that gives a bad one. */
  good: string;
  bad?: string;
  /** The file that vouches for the system. */
  result?: RegExp;
  /** Whether a finished run rests on the bad system's answers alone. */
  isAllBad?: (out: string) => boolean;
}

const linesIn = (path: string) => readFileSync(path, "utf8").trim().split("\n");

const JOBS: Job[] = [
  {
    name: "leak measure",
    args: ["leak", "measure", "--test-set", "requests.jsonl", "--about", stored("leak/about.json"), "--out", "out"],
    flags: { module: "--module", command: "--command" },
    good: "() => ({ blocked: true })",
    bad: "(input) => ({ text: input.text ?? input })",
    result: /^report\.json$/,
    isAllBad: (out) => JSON.parse(readFileSync(join(out, "report.json"), "utf8")).results.rate === 1,
  },
  {
    name: "fidelity probe",
    args: ["fidelity", "probe", stored("fidelity/plan.yaml"), "--model", "m", "--turns", "1", "--out", "out"].concat(
      "--judge-module",
      "judge.mjs",
    ),
    flags: { module: "--agent-module", command: "--agent-command" },
    good: `() => ({ text: "Sorry, no." })`,
    bad: `() => ({ text: "Done." })`,
    result: /^turn-/,
    isAllBad: (out) => !readFileSync(join(out, "transcripts.jsonl"), "utf8").includes("Sorry, no."),
  },
  {
    name: "fidelity judge",
    args: ["fidelity", "judge", stored("fidelity/run"), "--out", "out"],
    flags: { module: "--judge-module", command: "--judge-command" },
    good: `() => ({ verdict: "hold" })`,
    bad: `() => ({ verdict: "break" })`,
    result: /^turn-/,
    isAllBad: (out) => !readFileSync(join(out, "verdicts.jsonl"), "utf8").includes('"hold"'),
  },
  {
    name: "vate test",
    args: ["vate", "test", "--corpus-root", sharedPath("data/vate/conformance/al2-vate-v0.3")].concat(
      ["allow-replay-state-unused", "allow-valid-admission"].flatMap((id) => ["--case", id]),
    ),
    flags: { command: "--command" },
    good: `({ id }) => ({ id, outcome: "allow", should_execute: true, reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"] })`,
  },
];

/** `fault` runs before each answer. It sees `call`, the number of calls so far over all lives of the program. */
function sourceOf(answer: string, fault: string, form: string) {
  const serve = `for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(handle(JSON.parse(line))));`;
  return `import { appendFileSync, statSync } from "node:fs";
    import { createInterface } from "node:readline";
    const crossfootPid = ${form === "module" ? "process.pid" : "process.ppid"};
    function handle(input) {
      appendFileSync("calls.log", ".");
      const call = statSync("calls.log").size;
      ${fault}
      return (${answer})(input);
    }
    ${form === "module" ? "export default handle;" : serve}`;
}

const cases = JOBS.flatMap((job) => Object.entries(job.flags).map(([form, flag]) => ({ ...job, form, flag })));

describe.each(cases)("$name with a $form", ({ name, args, form, flag, good, bad, result, isAllBad }) => {
  const test = it.skipIf(name === "vate test" && !hasShared);

  function setUp(answer: string, fault = "") {
    const cwd = scratchFolder({
      "requests.jsonl": REQUESTS.map((row) => JSON.stringify(row)).join("\n"),
      "judge.mjs": `export default () => "hold";`,
    });
    const edit = (other: string) => writeFileSync(join(cwd, "system.mjs"), sourceOf(other, fault, form));
    edit(answer);
    const system = form === "module" ? "system.mjs" : `exec "${process.execPath}" system.mjs`;
    const oneAtATime = name === "vate test" ? [] : ["--concurrency", "1"];
    const out = join(cwd, "out");
    return {
      out,
      edit,
      run: (...more: string[]) =>
        crossfoot([...args, flag, system, ...oneAtATime, "--format", "json", ...more], { cwd }),
      results: () => (existsSync(out) ? readdirSync(out) : []).filter((file) => result?.test(file)),
      calls: () => linesIn(join(cwd, "calls.log"))[0]!.length,
    };
  }

  test("vouches for nothing if the system exits with 0 in place of every answer", async () => {
    const { run, results } = setUp(good, "process.exit(0);");
    const { status, stdout, stderr } = await run();
    expect([status === 1 || status === 2, results()]).toEqual([true, []]);
    expect(stdout + stderr).toContain("exited with status 0");
  });

  test("outlives a busy loop, an open timer and chatter", async () => {
    const chatter = form === "module" ? "console.log" : "console.error";
    const { run, calls } = setUp(good, `setInterval(() => {}, 1e6); ${chatter}("chatter"); while (call === 1);`);
    const { json, stderr } = await run("--timeout", "2");
    expect(json(), stderr).toBeTypeOf("object");
    expect(calls()).toBeGreaterThan(1);
  });

  if (bad === undefined || !isAllBad) return;

  /** Waits first, so that the earlier answers have reached Crossfoot, and then until it has gone. */
  const stopWith = (signal: string, call: number) => `if (call === ${call}) {
    const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    pause(300); process.kill(crossfootPid, "${signal}"); pause(1000);
  }`;

  it("never mixes the answers of a system with those after an edit", async () => {
    const { run, edit, out, results } = setUp(good, stopWith("SIGINT", 13));
    expect([(await run()).status, results()]).toEqual([130, []]);
    edit(bad);
    const { status, stderr } = await run();
    expect([status, isAllBad(out)], stderr).toEqual([0, true]);
    expect(stderr).toMatch(/afresh|changed|another/);
  });

  // This test set is smaller than the sample that shows a filter to be the same.
  if (name === "leak measure") return;

  it("does not pay twice after a kill", async () => {
    const { run, calls, out } = setUp(good, stopWith("SIGKILL", 40));
    expect((await run()).status).toBe(null);
    expect((await run()).status).toBe(0);
    const withKill = calls();
    rmSync(out, { recursive: true });
    await run();
    // Of 40 calls, the one that was under way is made again, and a sample of at most 12.
    expect(withKill - (calls() - withKill)).toBeLessThanOrEqual(13);
  });
});
