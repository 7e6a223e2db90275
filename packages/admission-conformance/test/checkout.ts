import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { scratchFolder, sharedPath } from "@crossfoot/testing";

export const CORPUS = "conformance/al2-vate-v0.3";
export const RESULTS = "examples/conformance/sut-results-pass.example.json";

/** A copy of VATE's data that one test may change. */
export function copyCheckout() {
  const source = sharedPath("data/vate");
  const entries = readdirSync(source, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  const top = scratchFolder(Object.fromEntries(paths.map((path) => [relative(source, path), readFileSync(path)])));
  const path = (name: string) => join(top, name);
  const read = (name: string) => JSON.parse(readFileSync(path(name), "utf8"));
  /** Returns the descriptor of the bytes written. */
  const write = (name: string, value: unknown) => {
    const text = JSON.stringify(value, null, 2);
    writeFileSync(path(name), text);
    return { alg: "sha-256", value: createHash("sha256").update(text).digest("hex") };
  };
  const edit = (name: string, change: (value: any) => unknown) => {
    const value = read(name);
    change(value);
    return write(name, value);
  };
  const artifactsOf = (id: string) => read(`${CORPUS}/cases/${id}.json`).artifacts;
  return { corpusRoot: path(CORPUS), sutResults: path(RESULTS), path, read, write, edit, artifactsOf };
}

export function failedIds({ report }: { report: { cases: { pass: boolean; case_id: string }[] } }) {
  return report.cases.filter(({ pass }) => !pass).map(({ case_id }) => case_id);
}
