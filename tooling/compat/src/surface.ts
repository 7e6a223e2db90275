import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";

interface Manifest {
  name: string;
  private?: boolean;
  exports: Record<string, string | { types: string; default: string }>;
}
type CommandSet = Record<string, () => Promise<{ default: { options: Record<string, { choices?: string[] }> } }>>;
type Named = readonly { id: string }[];

const load = <T>(path: string): Promise<T> => import(pathToFileURL(path).href) as Promise<T>;

/** Every name that the built `checkout` offers, one to a line: `type crossfoot Finding`, `flag check --fix`. */
export async function surfaceOf(checkout: string): Promise<string[]> {
  const umbrella = join(checkout, "packages/crossfoot/dist");
  const { kinds, rules } = await load<{ kinds: Named; rules: Named }>(join(umbrella, "index.js"));
  return [
    ...(await exportsOf(checkout)),
    ...(await commandsOf(umbrella)),
    ...kinds.map(({ id }) => `kind ${id}`),
    ...rules.map(({ id }) => `rule ${id}`),
    ...(await toolsOf(umbrella)),
  ].sort();
}

async function exportsOf(checkout: string): Promise<string[]> {
  const entries = readdirSync(join(checkout, "packages")).flatMap((name) => {
    const folder = join(checkout, "packages", name);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
    return Object.entries(manifest.private ? {} : manifest.exports).map(([subpath, target]) => ({
      specifier: posix.join(manifest.name, subpath),
      files: typeof target === "string" || subpath.includes("*") ? [] : [target.types, target.default],
      folder,
    }));
  });
  const rootNames = entries.flatMap(({ folder, files: [types] }) => (types ? join(folder, types) : []));
  const program = ts.createProgram({ rootNames, options: { module: ts.ModuleKind.NodeNext, noLib: true, types: [] } });
  const checker = program.getTypeChecker();

  const lines = entries.map(({ specifier }) => `entry ${specifier}`);
  for (const { specifier, folder, files } of entries) {
    const [types, code] = files.map((file) => join(folder, file));
    const source = types && program.getSourceFile(types);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module || !code) continue;
    const values = await load<object>(code);
    for (const { name } of checker.getExportsOfModule(module)) {
      lines.push(`${name in values ? "value" : "type"} ${specifier} ${name}`);
    }
  }
  return lines;
}

async function commandsOf(umbrella: string): Promise<string[]> {
  // The bundler supplies this to the executable.
  Object.assign(globalThis, { CROSSFOOT_VERSION: "" });
  const { commands, groups } = await load<{
    commands: CommandSet;
    groups: Record<string, { load: () => Promise<{ commands: CommandSet }> }>;
  }>(join(umbrella, "cli/groups.js"));
  const sets: [string, CommandSet][] = [["", commands]];
  for (const [name, group] of Object.entries(groups)) sets.push([`${name} `, (await group.load()).commands]);

  const lines: string[] = [];
  for (const [prefix, set] of sets) {
    for (const [word, loadCommand] of Object.entries(set)) {
      lines.push(`command ${prefix}${word}`);
      for (const [name, { choices = [] }] of Object.entries((await loadCommand()).default.options)) {
        const flag = `flag ${prefix}${word} --${name}`;
        lines.push(flag, ...choices.map((choice) => `${flag} ${choice}`));
      }
    }
  }
  return lines;
}

async function toolsOf(umbrella: string): Promise<string[]> {
  const { registerTools } = await load<{ registerTools: (server: object) => void }>(join(umbrella, "mcp/index.js"));
  const lines: string[] = [];
  registerTools({ registerTool: (name: string) => lines.push(`tool ${name}`) });
  return lines;
}
