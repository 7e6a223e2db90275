import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { sharedPath } from "@crossfoot/testing";
import { afterAll, onTestFinished } from "vitest";
import { patched } from "./patch.js";

export const AL2 = "conformance/al2-vate-v0.3";
export const BINDING = "conformance/request-binding-v1";

let top: string | undefined;

afterAll(() => {
  if (top !== undefined) rmSync(top, { recursive: true });
});

function copyWritable(source: string, target: string): void {
  for (const entry of readdirSync(source, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
    const path = join(entry.parentPath, entry.name);
    const copy = join(target, relative(source, path));
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, readFileSync(path));
  }
}

/** A path in one shared copy of VATE's data with its later files laid over it. */
export function at(name: string): string {
  if (top === undefined) {
    top = mkdtempSync(join(tmpdir(), "vate-"));
    for (const layer of ["data/vate", "data/vate-current"]) copyWritable(sharedPath(layer), top);
  }
  return join(top, name);
}

export function read(name: string): unknown {
  return JSON.parse(readFileSync(at(name), "utf8"));
}

/** Writes a file for the rest of this test, and returns the descriptor of its bytes. */
export function write(name: string, value: unknown): { alg: "sha-256"; value: string } {
  keep(name);
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  writeFileSync(at(name), text);
  return { alg: "sha-256", value: createHash("sha256").update(text).digest("hex") };
}

/** Puts a file back as it is now when this test ends. */
export function keep(name: string): void {
  const before = existsSync(at(name)) ? readFileSync(at(name)) : undefined;
  onTestFinished(() => {
    rmSync(at(name), { force: true });
    if (before) writeFileSync(at(name), before);
  });
}

export function change(name: string, pointer: string, value: unknown): void {
  write(name, patched(read(name), pointer, value));
}

/** The case's own file for `case`, and otherwise the artifact of that name. */
export function fileOf(id: string, name: string): string {
  const path = id.startsWith("request-binding-") ? `${BINDING}/cases/${id.slice(16)}.json` : `${AL2}/cases/${id}.json`;
  return name === "case" ? path : ((read(path) as { artifacts: Record<string, string> }).artifacts[name] ?? "");
}
