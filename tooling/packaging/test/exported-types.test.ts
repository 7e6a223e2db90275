import { realpathSync } from "node:fs";
import { join } from "node:path";
import { publicPackages } from "@crossfoot/launcher/workspace";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { programOf } from "../src/api/report.js";
import { unexportedTypes } from "../src/api/unexported.js";
import { entriesOf } from "../src/entries.js";

const packages = publicPackages();
const program = programOf(packages.flatMap(entriesOf));

it.each(packages)("$manifest.name exports each type that its signatures use", (one) => {
  // An entry named `internal` is no promise to users.
  const entries = entriesOf(one).filter(({ specifier }) => !specifier.endsWith("/internal"));
  expect(unexportedTypes(program, one.folder, entries)).toEqual([]);
});

it("finds a type that is reached only through another", () => {
  const folder = realpathSync(
    scratchFolder({
      "dist/index.d.ts": 'export { add, type Sum } from "./add.js";',
      "dist/add.d.ts": `type Mode = "up"; interface Options { mode: Mode } export type Sum = number; export type Other = 1;
        export declare function add<T>(parts: T[], options?: Options): Sum; export {};`,
    }),
  );
  const entries = [{ specifier: "toy", code: "", types: join(folder, "dist/index.d.ts") }];
  expect(unexportedTypes(programOf(entries), folder, entries)).toEqual(["Mode (in Options)", "Options (in add)"]);
});
