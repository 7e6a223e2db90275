import { sValidator } from "@hono/standard-validator";
import { aap, check, findKind, type Kind, kinds } from "crossfoot";
import { Hono } from "hono";
import { expect, it } from "vitest";
import { examples } from "./examples.js";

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
