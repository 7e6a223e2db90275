// Builds dist/index.html: one file that holds its styles, its code and their licences. It loads nothing, so its policy
// can forbid every connection, even to its own host, and it works from any address or from a disk.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { CONTENT_STYLE, html } from "@crossfoot/core/html";
import { kinds } from "crossfoot";
import { build } from "esbuild";
import { readExamples } from "./examples.js";
import { joinLicences } from "./licences.js";

const inputs = new Set<string>();

async function bundle(entry: string, constants: Record<string, unknown> = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome123", "firefox125", "safari17.5"],
    legalComments: "none",
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    logLevel: "warning",
  });
  for (const output of Object.values(metafile.outputs)) for (const path of Object.keys(output.inputs)) inputs.add(path);
  return outputFiles.map(({ text }) => text).join("");
}

const worker = await bundle("src/worker/main.ts");
const code = await bundle("src/main.ts", {
  WORKER_SOURCE: worker,
  EXAMPLES: readExamples(),
  KINDS: kinds.map(({ id, title }) => ({ id, title })),
});
// HTML reads these marks even inside a script's strings, which is where the worker's code is.
const script = code.replace(/<(?=!--|\/script)/gi, "\\x3C");
const style = await bundle("src/styles/index.css");

const policy = [
  "default-src 'none'",
  "connect-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  // A worker made from a blob inherits this policy; one loaded from an address would not.
  "worker-src blob:",
  // The editor writes its own styles, and draws its marks as data: images.
  "style-src 'unsafe-inline'",
  "img-src data:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");

const parts: Record<string, string> = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  style: `<style>${CONTENT_STYLE}${style}</style>`,
  licences: html`<pre>${joinLicences(inputs)}</pre>`.markup,
  script: `<script>${script}</script>`,
};
const page = readFileSync("src/index.html", "utf8").replace(/<!-- build:(\w+) -->/g, (_, name: string) => {
  if (parts[name] === undefined) throw new Error(`src/index.html asks for an unknown part, ${name}`);
  return parts[name];
});

mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
