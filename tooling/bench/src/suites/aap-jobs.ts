import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable, peakMemory, printTable, type Process, type Suite, timeProcesses } from "../measure.js";

const DAY = 86_400_000;
const FLOOR = 'for (const line of fs.readFileSync(process.argv[1], "utf8").split("\\n")) if (line) JSON.parse(line);';
const COLUMNS = "--date date --target date,home,away --probability p --outcome won";
const LABELS = "--agent elo --risk-level read --risk low --realized-risk low";

function writeInputs(table: string, drafts: string, count: number): void {
  const chances = Array.from({ length: count }, (_, game) => ((game * 7919) % 9973) / 9973);
  const rows = chances.map((p, game) => {
    const day = new Date(Date.UTC(1990, 0, 1) + Math.floor(game / 40) * DAY).toISOString().slice(0, 10);
    return `${day},Team ${game % 40},Team ${(game * 7) % 97},${p.toFixed(4)},${Number(((game * 31) % 101) / 101 < p)}\n`;
  });
  writeFileSync(table, `date,home,away,p,won\n${rows.join("")}`);
  const declarations = chances.map((predicted_value, game) => ({
    agent_id: "elo",
    action_intent: { type: "signal_generation", description: "Home win?", target: `game ${game}`, predicted_value },
    risk_classification: { level: "read", category: "low" },
    validity_window: { expires_at: "2099-01-01T00:00:00Z" },
  }));
  writeFileSync(drafts, declarations.map((one) => `${JSON.stringify(one)}\n`).join(""));
}

const suite: Suite = async ({ scratch, scale }) => {
  const count = 200_000 * scale;
  const [table, drafts, sent] = [join(scratch, "games.csv"), join(scratch, "drafts.jsonl"), join(scratch, "sent")];
  const [ledger, declared, key] = [join(sent, "ledger.jsonl"), join(scratch, "declared.jsonl"), join(scratch, "key")];
  mkdirSync(sent);
  writeInputs(table, drafts, count);
  const command = (...args: string[]): Process => ({ args: ["--max-old-space-size=512", executable, ...args] });
  const afresh = (path: string, process: Process): Process => ({
    ...process,
    prepare: () => {
      rmSync(path, { force: true });
    },
  });

  const writers = {
    import: afresh(ledger, command("aap", "import", table, "--ledger", ledger, ...`${COLUMNS} ${LABELS}`.split(" "))),
    declare: afresh(declared, command("aap", "declare", drafts, "--ledger", declared)),
  };
  const written = await timeProcesses(writers, 1);
  rmSync(`${ledger}.index`, { recursive: true, force: true });
  const keygen = command("aap", "keygen", "--name", "example.com/elo", "--out", key);
  await timeProcesses(
    { keygen, sign: command("aap", "checkpoint", ledger, "--key", `${key}.key`, "--out", join(sent, "checkpoint")) },
    1,
  );
  const readers = {
    reputation: command("aap", "reputation", ledger, "--format", "text"),
    verify: { ...command("verify", sent, "--trust", `${key}.pub`), status: 1 },
  };
  const floors = { floor: { args: ["-e", FLOOR, ledger] }, declaredFloor: { args: ["-e", FLOOR, declared] } };
  const times = { ...written, ...(await timeProcesses({ ...readers, ...floors }, 2)) };
  const rows = (["reputation", "verify", "import", "declare"] as const).map((job) => {
    const floor = job === "declare" ? times.declaredFloor : times.floor;
    return [job, times[job], times[job] / floor, peakMemory({ ...writers, ...readers }[job])];
  });
  const title = `${count.toLocaleString("en")} calls under a 512 MB heap, against reading and parsing their ledger`;
  printTable(title, ["Command", "ms", "× the floor", "Peak MB"], rows);
};

export default suite;
