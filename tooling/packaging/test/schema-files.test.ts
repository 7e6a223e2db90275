import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { check, kinds } from "crossfoot";
import { expect, it } from "vitest";
import { schemaFiles } from "../src/schema-files.js";
import { examples } from "./examples.js";

const files = schemaFiles(kinds);
const ajv = new Ajv({ strictTypes: false, strictTuples: false });
addFormats(ajv);

it("has a file for every kind and every earlier version", () => {
  expect(files.size).toBe(kinds.length + kinds.flatMap((kind) => kind.olderVersions ?? []).length);
  expect([...files.keys()]).toEqual(expect.arrayContaining(["fidelity.schema.json", "fidelity-0.1.0.schema.json"]));
});

it.each([...files])("%s is draft 2020-12", (_, schema) => {
  expect(schema.$schema).toBe("https://json-schema.org/draft/2020-12/schema");
  expect(ajv.validateSchema(schema) ? [] : ajv.errors).toEqual([]);
});

it.each(examples)("another validator can use the $name schema", ({ right }) => {
  const validate = ajv.compile(files.get(`${check(right).kind}.schema.json`)!);
  expect([validate(right), validate({})]).toEqual([true, false]);
});
