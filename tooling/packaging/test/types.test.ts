import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

/** The package, checker and type of each record that users hold. */
const RECORDS = [
  ["sovereignbench", "checkLeakReport", "LeakReport"],
  ["aap", "checkContract", "Contract"],
  ["aap", "checkVerification", "Verification"],
  ["aap", "checkIdentity", "Identity"],
  ["aap", "checkReputation", "Reputation"],
  ["fidelity", "checkFidelity", "FidelityResult"],
  ["vate", "checkStarter", "Starter"],
  ["vate", "checkAdmissionRequest", "AdmissionRequest"],
  ["vate", "checkAdmissionReceipt", "AdmissionReceipt"],
  ["vate", "checkPostExecutionReceipt", "PostExecutionReceipt"],
] as const;

const fileName = join(import.meta.dirname, "user.ts");
const source = [
  'import { aap, check, fidelity, sovereignbench, vate } from "crossfoot";',
  ...RECORDS.map(
    ([standard, checker, type]) => `
      export const ${checker} = ${standard}.${checker};
      const checked${type} = ${checker}({}, { now: undefined });
      export const a${type}: ${standard}.${type} | undefined = checked${type}.ok ? checked${type}.value : undefined;`,
  ),
  "const any = check({});",
  'export const found: sovereignbench.LeakReport | false = any.ok && any.kind === "leak-report" && any.value;',
].join("\n");

// What `tsc --init` turns on.
const options = { strict: true, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true, skipLibCheck: true };
const host = ts.createCompilerHost(options);
const program = ts.createProgram(
  [fileName],
  { ...options, module: ts.ModuleKind.NodeNext },
  {
    ...host,
    getSourceFile: (name, version) =>
      name === fileName ? ts.createSourceFile(name, source, version) : host.getSourceFile(name, version),
  },
);
const checker = program.getTypeChecker();
const file = program.getSourceFile(fileName)!;
const findType = (name: string) =>
  checker.getTypeOfSymbol(checker.tryGetMemberInModuleExports(name, checker.getSymbolAtLocation(file)!)!);

/** The fields without a comment, at any depth. One that only groups others or has fixed values explains itself. */
function findBareFields(type: ts.Type, path: string): string[] {
  if (type.isUnion()) return type.types.flatMap((one) => findBareFields(one, path));
  if (checker.isArrayLikeType(type)) return findBareFields(type.getNumberIndexType()!, `${path}[]`);
  if (!(type.flags & ts.TypeFlags.Object)) return [];
  return type.getProperties().flatMap((field) => {
    const inner = checker.getNonNullableType(checker.getTypeOfSymbol(field));
    const isPlain = inner.flags & (ts.TypeFlags.String | ts.TypeFlags.Number | ts.TypeFlags.Boolean);
    const isBare = isPlain && field.getDocumentationComment(checker).length === 0;
    return isBare ? `${path}.${field.name}` : findBareFields(inner, `${path}.${field.name}`);
  });
}

it("a checker's value is the named type, under the strictest settings", () => {
  const faults = program.getSemanticDiagnostics(file);
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ").slice(0, 200))).toEqual([]);
});

it.each(RECORDS)("%s.%s has a short hover, and %s a comment on each field", (_, name, type) => {
  const hover = checker.typeToString(findType(name), undefined, ts.TypeFormatFlags.NoTruncation);
  expect(hover.slice(0, 160)).toMatch(new RegExp(`CheckResult<${type}\\w*, "[\\w-]+">$`));
  expect([...new Set(findBareFields(findType(`a${type}`), ""))]).toEqual([]);
});
