import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileError } from "../file-io.js";

/** A larger file, such as a model's weights, counts by its size and time. */
const LARGEST_HASHED = 16 * 2 ** 20;
const SOURCE = /\.([cm]?[jt]s|py|sh|rb)$/;
/** What may name a file: a quoted path, or a Python import. */
const MENTION = /["'`]([\w./@ -]{1,200})["'`]|^\s*(?:from|import)\s+([\w.]{1,200})/gm;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".py", "/index.js", "/__init__.py"];
/** A program's own log or output would change the fingerprint in every run. */
const OUTPUT = /\.(log|jsonl|ndjson|out|db|sqlite3?)$|[\\/]node_modules[\\/]/;
const WRITING = /(?:appendFile|writeFile|createWriteStream)\w*\([^,]{0,200}|(?<!=)>>? *["']?[\w./-]+/g;
const MOST_FILES = 2000;

/**
 * Tells a user's program from others, and from itself after an edit: a hash of the command line, of the files that it
 * names, and of the local files that their source names in turn, such as imports and prompts. It cannot see a change to
 * an installed package, the environment or a server, so a journal is also replayed where the answers are repeatable.
 */
export function fingerprintProgram(program: { module: string } | { command: string }): string {
  const hash = createHash("sha256").update("command" in program ? program.command : "");
  const named = "module" in program ? [program.module] : splitWords(program.command);
  const files = new Set(named.flatMap((word) => findFiles(".", word)));
  // The set grows as it is walked.
  for (const file of files) {
    try {
      const { size, mtimeMs } = statSync(file);
      const content = size > LARGEST_HASHED ? Buffer.from(String(mtimeMs)) : readFileSync(file);
      hash.update(`\0${size}\0`).update(content);
      if (!SOURCE.test(file) || files.size > MOST_FILES) continue;
      for (const [, path, imported = ""] of content.toString().replace(WRITING, "").matchAll(MENTION)) {
        const mention = path ?? `./${imported.replaceAll(".", "/")}`;
        if (!/[./]/.test(mention) || mention.startsWith("/")) continue;
        for (const found of [...findFiles(dirname(file), mention), ...findFiles(".", mention)]) files.add(found);
      }
    } catch (error) {
      throw fileError("read", file, error);
    }
  }
  return hash.digest("hex");
}

function splitWords(command: string): string[] {
  const words = [...command.replace(WRITING, "").matchAll(/"([^"]*)"|'([^']*)'|[^\s"'=;&|<>]+/g)];
  return words.map(([word, double, single]) => double ?? single ?? word);
}

function findFiles(folder: string, mention: string): string[] {
  return ENDINGS.map((ending) => resolve(folder, mention + ending)).filter(
    (path) => !OUTPUT.test(path) && isFile(path),
  );
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
