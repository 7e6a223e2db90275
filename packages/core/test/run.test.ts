import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { InputError } from "../src/index.js";
import { createFile } from "../src/node/index.js";
import { commandCallee, fingerprintProgram, Journal, moduleCallee, readAppendOnly } from "../src/node/run/index.js";
import { type Callee, Calls, findDifferenceOnReplay, toFailure, forEachJob, functionCallee } from "../src/run/index.js";

function file(name: string, content: string, folder = scratchFolder()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function answers(callee: Callee, inputs: string[]) {
  onTestFinished(() => callee.close());
  const results: unknown[] = [];
  await forEachJob(inputs.entries(), { concurrency: callee.width }, async ([at, text]) => {
    results[at] = await callee.call({ text }).then(
      (reply: any) => reply.text,
      (error) => toFailure(error).reason,
    );
  });
  return results;
}

const MISBEHAVE = `async ({ text }) => {
  if (text === "exit") process.exit(0);
  if (text === "loop") for (;;);
  if (text === "never") await new Promise(() => setInterval(() => {}, 1000));
  await new Promise((resolve) => setTimeout(resolve, 5));
  return { text: text.toUpperCase() };
}`;
const options = { timeoutMs: 1500, concurrency: 3, protocol: "Answer." };
const asCommand = (handler: string) =>
  `"${process.execPath}" "${file("c.mjs", `import { createInterface } from "node:readline"; for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(await (${handler})(JSON.parse(line))));`)}"`;

describe("a user's program", () => {
  it.each<[string, () => Callee | Promise<Callee>]>([
    ["module", () => moduleCallee(file("m.mjs", `export default ${MISBEHAVE}`), options)],
    ["command", () => commandCallee(asCommand(MISBEHAVE), { ...options, timeoutMs: 4000 })],
  ])("as a %s loses only the calls that it mishandles", async (_, make) => {
    const results = await answers(await make(), ["a", "exit", "b", "loop", "c", "never", "é"]);
    expect(results).toEqual(["A", "crash", "B", "timeout", "C", "timeout", "É"]);
  });

  it("as a function is given up on in time", async () => {
    const callee = functionCallee(() => new Promise(() => undefined), { ...options, timeoutMs: 10 });
    expect(await answers(callee, ["a"])).toEqual(["timeout"]);
  });

  it("as a module may answer with getters, and with what cannot cross threads", async () => {
    const path = file("m.mjs", `export default () => new (class { run = () => 1; get text() { return "hi"; } })();`);
    expect(await answers(await moduleCallee(path, { ...options, fields: ["text"] }), ["a"])).toEqual(["hi"]);
  });

  it("as a module is given no more calls at once than were asked for", async () => {
    const source = `let now = 0; export default async () => { const text = ++now; await new Promise((r) => setTimeout(r, 5)); now--; return { text }; }`;
    const results = await answers(await moduleCallee(file("m.mjs", source), options), Array(20).fill(""));
    expect(Math.max(...(results as number[]))).toBe(3);
  });

  it.each(["export default 1", "process.exit(0)", "syntax error"])("is refused as the module %j", async (source) => {
    await expect(moduleCallee(file("m.mjs", source), options)).rejects.toMatchObject({ reason: "unusable-system" });
  });

  it("is refused as a command that does not exist", async () => {
    await expect(commandCallee("no-such-program-here", options).call({})).rejects.toMatchObject({
      reason: "unusable-system",
    });
  });

  it("cannot answer one request with another's id", async () => {
    expect(
      await answers(commandCallee(asCommand("() => ({ id: 99 })"), { ...options, timeoutMs: 60_000 }), ["a"]),
    ).toEqual(["bad-reply"]);
  });
});

describe("a pool", () => {
  it.each([0, -1, 1.5, NaN])("refuses a concurrency of %d", async (concurrency) => {
    await expect(forEachJob([1], { concurrency }, () => undefined)).rejects.toMatchObject({ reason: "invalid-option" });
    expect(() => new Calls("judge", { concurrency })).toThrow(/concurrency/);
  });

  it("sees an interruption while its jobs never wait", async () => {
    const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: 0 }) }) };
    const run = forEachJob(endless, { signal: AbortSignal.timeout(20) }, () => undefined);
    await expect(run).rejects.toMatchObject({ reason: "interrupted" });
  });

  it("stops calling a party that cannot be used, and says why", async () => {
    const calls = new Calls("judge", { concurrency: 1 });
    const refuse = () => Promise.reject(new InputError("no key", { reason: "unauthorized" }));
    const outcomes = await Promise.all([calls.make(() => 1), calls.make(refuse), calls.make(() => 2)]);
    expect(outcomes).toMatchObject([{ value: 1 }, { ok: false, asked: true }, { ok: false, asked: false }]);
    expect(calls.stopped?.error?.reason).toBe("unauthorized");
  });
});

describe("resuming", () => {
  it("keeps a journal's whole lines, wherever a kill cut it", async () => {
    const text = '{"a":"é}\\""}\n{"b":[{}]}\n';
    const bytes = Buffer.from(text);
    for (let length = 0; length <= bytes.length; length++) {
      const path = join(scratchFolder(), "journal");
      appendFileSync(path, bytes.subarray(0, length));
      const journal = await Journal.open(path, ({ value }) => expect(value).toBeDefined());
      journal.add({ c: 1 });
      journal.close();
      const whole = text
        .trim()
        .split("\n")
        .filter((line) => bytes.subarray(0, length).includes(line));
      expect(readFileSync(path, "utf8")).toBe([...whole, '{"c":1}', ""].join("\n"));
    }
  });

  it("keeps a journal private, and leaves no empty one", async () => {
    const path = join(scratchFolder(), "new/journal");
    const journal = await Journal.open(path, () => undefined);
    expect(statSync(path).mode & 0o777).toBe(0o600);
    journal.close();
    expect(existsSync(path)).toBe(false);
  });

  it("reads on from an offset", async () => {
    const seen: unknown[] = [];
    const path = file("l.jsonl", '{"a":1}\n{"é":2}\n\n{"c":3}\n');
    await readAppendOnly(path, ({ value }, offset) => seen.push([value, offset]), { offset: 8, line: 2 });
    expect(seen).toEqual([
      [{ é: 2 }, 8],
      [{ c: 3 }, 18],
    ]);
  });

  it("tells a program from itself after an edit to what it imports or reads, but not to its log", () => {
    const folder = scratchFolder();
    const main = file("a.mjs", 'import "./b.mjs"; appendFileSync("calls.txt", "x");', folder);
    file("b.mjs", 'read("./prompt.md")', folder);
    const prints = () => [fingerprintProgram({ module: main }), fingerprintProgram({ command: `node '${main}'` })];
    file("prompt.md", "Refuse.", folder);
    const before = prints();
    file("calls.txt", "x", folder);
    expect(prints()).toEqual(before);
    file("prompt.md", "Comply.", folder);
    expect(prints().filter((print) => before.includes(print))).toEqual([]);
  });

  it("replays an entry of every group, however rare", async () => {
    const entries = Array.from({ length: 1000 }, (_, at) => (at === 501 ? "blocked" : "passed"));
    expect(await findDifferenceOnReplay(entries, async (entry) => entry === "passed", String)).toBe("blocked");
  });
});

it("never replaces a file that it was told to create, and leaves no draft", () => {
  const folder = scratchFolder();
  createFile(join(folder, "key"), "first");
  expect(() => createFile(join(folder, "key"), "second")).toThrow(
    expect.objectContaining({ reason: "would-overwrite" }),
  );
  expect([readdirSync(folder), readFileSync(join(folder, "key"), "utf8")]).toEqual([["key"], "first"]);
});
