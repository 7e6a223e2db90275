import { resolve, sep } from "node:path";
import ts from "typescript";
import type { Entry } from "../entries.js";

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** Names are only looked up and nothing is type-checked, so one program serves every package in a second or two. */
export function programOf(entries: readonly Entry[]): ts.Program {
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  return ts.createProgram({ rootNames: entries.map(({ types }) => types), options });
}

/**
 * The declarations of all that the entries export, and of the package's own types that those lead to. Comments and
 * the layout of the sources leave no trace, so the report changes only when the API does.
 */
export function apiReport(program: ts.Program, folder: string, entries: readonly Entry[]): string {
  const checker = program.getTypeChecker();
  const shownIn = new Map<ts.Symbol, string>();
  const referenced = new Set<ts.Symbol>();

  const targetOf = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  function isOwn(node: ts.Node): boolean {
    return resolve(node.getSourceFile().fileName).startsWith(resolve(folder, "dist") + sep);
  }

  function noteReferences(node: ts.Node): void {
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const target = symbol && targetOf(symbol);
    if (target?.declarations?.some((one) => isOwn(one) && statementOf(one))) referenced.add(target);
    ts.forEachChild(node, noteReferences);
  }

  function declarationsOf(symbol: ts.Symbol): string {
    const statements = (symbol.declarations ?? []).flatMap((one) => statementOf(one) ?? []);
    statements.forEach(noteReferences);
    return statements.map(print).join("\n");
  }

  function describe(exported: ts.Symbol, specifier: string): string {
    const symbol = targetOf(exported);
    const [declaration] = symbol.declarations ?? [];
    if (!declaration) throw new Error(`${specifier} exports ${exported.name}, which is declared nowhere`);
    const name = symbol.name === exported.name ? exported.name : `${symbol.name} as ${exported.name}`;
    const typeOnly = exported.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration) ? "type " : "";
    if (ts.isSourceFile(declaration)) {
      if (!isOwn(declaration)) return `export * as ${exported.name}; // another package`;
      const members = exportsOf(symbol).map((member) => describe(member, specifier));
      return [`export namespace ${exported.name} {`, ...members, "}"].join("\n");
    }
    if (!isOwn(declaration)) return `export ${typeOnly}{ ${name} }; // from another package`;
    const earlier = shownIn.get(symbol);
    if (earlier !== undefined) return `export ${typeOnly}{ ${name} }; // as in ${earlier}`;
    shownIn.set(symbol, specifier);
    const plain = name === symbol.name && !(typeOnly && symbol.flags & ts.SymbolFlags.Value);
    return `${declarationsOf(symbol)}${plain ? "" : `\nexport ${typeOnly}{ ${name} };`}`;
  }

  const exportsOf = (module: ts.Symbol): ts.Symbol[] =>
    checker.getExportsOfModule(module).toSorted((a, b) => (a.name < b.name ? -1 : 1));

  const sections = entries.map(({ specifier, types }) => {
    const file = program.getSourceFile(types);
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${specifier} has no types at ${types}`);
    return section(specifier, exportsOf(module).map((symbol) => describe(symbol, specifier)));
  });
  // The set grows as it is walked.
  const hidden: string[] = [];
  for (const symbol of referenced) if (!shownIn.has(symbol)) hidden.push(declarationsOf(symbol));
  if (hidden.length > 0) sections.push(section("Used by the above, and not exported", hidden.sort()));
  return sections.join("\n");
}

/** The top-level statement that `declaration` is, if it is one. */
function statementOf(declaration: ts.Node): ts.Node | undefined {
  if (ts.isSourceFile(declaration)) return undefined;
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return ts.isSourceFile(statement.parent) ? statement : undefined;
}

function print(statement: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile())
    .replace(/^(export )?(declare )?/, "")
    .replace(/import\("\.[^"]*"\)\./g, "")
    .replace(/^ *private \w.*\n/gm, (member) => (member.includes("constructor") ? member : ""));
}

function section(heading: string, declarations: readonly string[]): string {
  return `## ${heading}\n\n\`\`\`ts\n${declarations.join("\n\n")}\n\`\`\`\n`;
}
