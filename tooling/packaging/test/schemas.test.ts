// The kinds as other tools see them: as schema files, as draft-07 schemas and as Standard Schemas.
import { mutations, originalValidator, SEED } from "@crossfoot/testing";
import { sValidator } from "@hono/standard-validator";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { aap, check, findKind, type Kind, kinds } from "crossfoot";
import fc from "fast-check";
import { Hono } from "hono";
import { expect, it } from "vitest";
import { schemaFiles } from "../src/schema-files.js";
import { examples } from "./examples.js";

const files = schemaFiles(kinds);
const ajv = addFormats(new Ajv2020({ strictTypes: false, strictTuples: false }));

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

/** Strict mode refuses a keyword that draft-07 does not have. */
function draft07Validator(kind: Kind) {
  const ajv = addFormats(new Ajv({ strict: false, strictSchema: true }));
  return ajv.compile(kind["~standard"].jsonSchema.input({ target: "draft-07" }));
}

it.each(kinds)("$id gives a valid draft-07 schema", (kind) => {
  expect(draft07Validator(kind)({})).toBe(false);
});

it.each(examples)("draft-07 and draft 2020-12 agree on changed $name records", ({ right }) => {
  const kind = findKind(check(right).kind);
  const [old, current] = [draft07Validator(kind), originalValidator(kind.schema)];
  const agree = fc.property(mutations([right], kind.schema), (record) => old(record) === current(record));
  fc.assert(agree, { seed: SEED, numRuns: 1000 });
  expect(old(right)).toBe(true);
});

function post(kind: Kind, record: unknown) {
  const app = new Hono().post("/", sValidator("json", kind), (context) =>
    context.json(context.req.valid("json")!, 201),
  );
  const headers = { "content-type": "application/json" };
  return app.request("/", { method: "POST", headers, body: JSON.stringify(record) });
}

it.each(examples)("Hono takes a right $name record and refuses a wrong one", async ({ right, wrong }) => {
  const kind = findKind(check(right).kind);
  const taken = await post(kind, right);
  expect([taken.status, await taken.json()]).toEqual([201, right]);
  expect((await post(kind, wrong)).status).toBe(400);
});

it("Hono's answer names the figure that is wrong", async () => {
  const { right } = examples.find(({ name }) => name === "aap")!;
  const risks = { declared_risk: "low", realized_risk: "high", accurate: true };
  const { error } = (await (await post(aap.verificationKind, { ...right, risk_accuracy: risks })).json()) as any;
  expect(error).toEqual([{ path: ["risk_accuracy", "accurate"], message: expect.stringContaining("high") }]);
});

it.each(kinds)("$id is a Standard Schema", async (kind) => {
  const refused = await post(kind, {});
  expect(refused.status).toBe(400);
  expect(((await refused.json()) as any).error[0].message).toEqual(expect.any(String));
});
