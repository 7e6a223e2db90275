// The least that a durable proxy with receipts can do: relay, sign two Ed25519 receipts, and sync one append for each
// group of calls. Usage: floor-proxy LOG COMMAND…
import { spawn } from "node:child_process";
import { generateKeyPairSync, sign } from "node:crypto";
import { fdatasyncSync, openSync, writeSync } from "node:fs";
import type { Readable, Writable } from "node:stream";

const [path = "", program = "", ...args] = process.argv.slice(2);
const log = openSync(path, "a");
const { privateKey } = generateKeyPairSync("ed25519");
const server = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });

function relay(from: Readable, to: Writable, isDurable: boolean): void {
  let partial = "";
  from.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    const receipts = lines.map((line) => {
      const receipt = JSON.stringify({ at: Date.now(), message: JSON.parse(line) as unknown });
      return `${receipt} ${sign(null, Buffer.from(receipt), privateKey).toString("base64url")}\n`;
    });
    writeSync(log, receipts.join(""));
    if (isDurable) fdatasyncSync(log);
    to.write(lines.map((line) => `${line}\n`).join(""));
  });
}

relay(process.stdin, server.stdin, true);
relay(server.stdout, process.stdout, false);
process.stdin.on("end", () => server.stdin.end());
