import { resolve, sep } from "node:path";
import ts from "typescript";
import type { Entry } from "../entries.js";

const NAMED_TYPE = ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias | ts.SymbolFlags.Class | ts.SymbolFlags.Enum;

/** The package's own types that its exports mention and no entry exports, as "Type (in function)". */
export function unexportedTypes(program: ts.Program, folder: string, entries: readonly Entry[]): string[] {
  const checker = program.getTypeChecker();
  const targetOf = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const ownDeclarations = (symbol: ts.Symbol): ts.Declaration[] =>
    (symbol.declarations ?? []).filter((one) => resolve(one.getSourceFile().fileName).startsWith(resolve(folder, "dist") + sep));

  const exported = new Set(
    entries.flatMap(({ types }) => {
      const file = program.getSourceFile(types);
      const module = file && checker.getSymbolAtLocation(file);
      return module ? checker.getExportsOfModule(module).map(targetOf) : [];
    }),
  );
  const missing = new Map<ts.Symbol, string>();

  function visit(node: ts.Node, user: string): void {
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const target = symbol && targetOf(symbol);
    if (target && target.flags & NAMED_TYPE && !exported.has(target) && !missing.has(target)) {
      const declarations = ownDeclarations(target);
      if (declarations.length > 0) missing.set(target, `${target.name} (in ${user})`);
      for (const declaration of declarations) visit(declaration, target.name);
    }
    ts.forEachChild(node, (child) => visit(child, user));
  }

  for (const symbol of exported) for (const declaration of ownDeclarations(symbol)) visit(declaration, symbol.name);
  return [...missing.values()].sort();
}
