// Kills, cancellations and lost answers at every step of a call, against a bank that counts what was really paid.
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createAgent, createGuard, type Guard, openOperator, type SignedReceipt } from "../src/admit/guard/index.js";
import type { StateStore } from "../src/admit/index.js";
import { BACKENDS, hasRedis } from "./backends.js";
import { auditShop, evidenceOf, keys, refundTool, settingsOf, usd } from "./shop.js";

const LIMIT = 150;
const TRANSACTIONS = 40;
const FAULTS = ["fails", "loses its answer", "is killed before", "is killed after", "is cancelled"] as const;
const CONDUCTS = [
  "pays",
  "pays less",
  "asks, then pays",
  "pays, then throws",
  "throws",
  "finds nothing",
  "is killed before paying",
  "is killed after paying",
] as const;
const tool = { ...refundTool, amount: { argument: "amount", currency: "USD" } };

const turns = new Map<string, number>();

async function simulate(open: () => Promise<StateStore>, keepsOwnLog: boolean, seed: number) {
  const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 20_000 });
  const roll = (sides: number) => dice.pop()! % sides;
  const bank = new Map<string, number[]>();
  const saved = new Map<string, SignedReceipt>();
  const met = new Set<string>();
  let isCalm = false;
  const now = () => Date.parse("2026-07-01T09:00:00Z");
  const authority = await evidenceOf({ constraints: { max_total: usd(String(LIMIT)) } });
  const agent = await createAgent({ signingKey: keys.agent.privateJwk, evidence: [authority], now });
  const keep = (signed: SignedReceipt) => void saved.set(signed.receipt.receipt_id, signed);

  /** In turn, so that each step meets each fault, however the replicas' calls interleave. */
  function takeNextFault(step: string) {
    const turn = turns.get(step) ?? 0;
    turns.set(step, turn + 1);
    return FAULTS[turn % FAULTS.length];
  }

  /** Two calls may each replace one dead replica. The spare lives on, and retries what it owes until it is recovered. */
  const started: { isDead: boolean; guard: Guard }[] = [];

  async function startReplica() {
    const store = await open();
    const replica = { isDead: false, cancel: new AbortController() };
    /** A dead replica reaches nothing any more. */
    async function unreliably(step: string, work: () => unknown) {
      const fault =
        isCalm || replica.isDead || roll(step === "a settlement" ? 2 : 5) > 0 ? undefined : takeNextFault(step);
      if (fault) met.add(`${step} ${fault}`);
      if (fault === "is cancelled") replica.cancel.abort();
      if (fault === "is killed before") replica.isDead = true;
      if (fault === "fails" || replica.isDead) throw new Error("down");
      await work();
      if (fault === "is killed after") replica.isDead = true;
      if (fault === "loses its answer" || replica.isDead) throw new Error("lost");
    }
    const update: StateStore["update"] = (read, change, time) => {
      const step = /"transaction"/.test(read.join())
        ? "a charge"
        : /call:/.test(read.join())
          ? "a settlement"
          : "housekeeping";
      return unreliably(step, () => store.update(read, change, time));
    };
    const guard = await createGuard({
      ...settingsOf(),
      store: { ...store, update },
      receipts: keepsOwnLog ? undefined : (signed) => unreliably("a delivery", () => keep(signed)),
      onError: () => undefined,
      timeoutMs: 50_000,
      now,
    });
    const handler = guard.mcp(tool, ({ amount }: { amount: number }, context: any, admitted) => {
      const conduct = CONDUCTS[roll(CONDUCTS.length)]!;
      const id = admitted.request.transaction_id;
      const pay = (value: number) => !replica.isDead && bank.set(id, [...(bank.get(id) ?? []), value]);
      met.add(conduct);
      if (conduct === "asks, then pays" && !context.mcpReq.inputResponses) return { resultType: "input_required" };
      if (conduct === "finds nothing") return (admitted.release(), { isError: true });
      if (conduct === "pays less") return (pay(1), admitted.settle("1"), {});
      if (conduct === "is killed before paying") replica.isDead = true;
      if (conduct !== "throws") pay(amount);
      if (conduct === "is killed after paying") replica.isDead = true;
      if (conduct.endsWith("throws")) throw new Error("timed out");
      return {};
    });
    const running = Object.assign(replica, { guard, handler });
    started.push(running);
    return running;
  }

  const replicas = [await startReplica(), await startReplica()];
  const total = () => [...bank.values()].flat().reduce((sum, one) => sum + one, 0);
  /** As the docs say: the same transaction id, on whichever replica. */
  async function transact(transactionId: string) {
    const args = { order: "A-1", amount: 2 + roll(12) };
    for (let tries = 0, inputResponses; tries < 4; tries++) {
      const index = roll(2);
      if (replicas[index]!.isDead) replicas[index] = await startReplica();
      const replica = replicas[index]!;
      const { _meta } = await agent.mcp(tool, args, { transactionId });
      const { signal } = (replica.cancel = new AbortController());
      const result: any = await replica.handler(args, { mcpReq: { _meta, signal, inputResponses } });
      expect(total()).toBeLessThanOrEqual(LIMIT);
      inputResponses = result.resultType === "input_required" ? { sure: { action: "accept" } } : undefined;
    }
  }
  for (let index = 0; index < TRANSACTIONS; index += 2)
    await Promise.all([transact(`t${index}`), transact(`t${index + 1}`)]);

  isCalm = true;
  await startReplica();
  for (const { isDead, guard } of started) if (!isDead) await guard.recover();
  const store = await open();
  const operator = openOperator(store, { receipts: keep, now });
  const before = await operator.status();
  expect(Number(before.budgets[0]!.spent)).toBeGreaterThanOrEqual(total());
  for (const { id, transactionId } of before.open) {
    await operator.settle(id, {
      paid: String(bank.get(transactionId)?.[0] ?? 0),
      by: "Finance",
      signingKey: keys.shop.privateJwk,
    });
  }
  const lines: string[] = [];
  for await (const line of store.readReceipts()) lines.push(line);
  for (const replica of started) replica.isDead = true;
  return { bank, total: total(), status: await operator.status(), lines, saved: [...saved.values()], met, authority };
}

for (const [name, backend] of Object.entries(BACKENDS)) {
  describe.skipIf(name === "redis" && !hasRedis)(`on the ${name} store`, { timeout: 120_000 }, () => {
    it("pays nothing twice and nothing over, and ends with budgets and receipts that agree with the bank", async () => {
      const met = new Set<string>();
      for (let round = 0; round < 4; round++) {
        const run = await simulate((await backend()).open, round % 2 === 0, SEED + round);
        for (const one of run.met) met.add(one);
        expect([...run.bank.values()].filter((payments) => payments.length > 1)).toEqual([]);
        expect(run.status).toMatchObject({ budgets: [{ spent: String(run.total), uses: run.bank.size }], open: [] });

        const receipts = [...run.lines.map((line) => JSON.parse(line)), ...run.saved.map(({ receipt }) => receipt)];
        const claimed = receipts
          .filter(({ result }) => result?.outcome === "success")
          .map(({ execution, result }) => [execution.transaction_id, [Number(result.side_effects[0].amount.value)]]);
        expect(claimed.sort()).toEqual([...run.bank].sort());
        const audit = await auditShop([...run.lines, ...run.saved], { "authority.json": run.authority.content });
        expect(audit).toMatchObject({ verdict: "verified", findings: [], budgets: [{ spent: String(run.total) }] });
      }
      const steps = ["a charge", "a settlement", "a delivery"];
      const wanted = [...steps.flatMap((step) => FAULTS.map((fault) => `${step} ${fault}`)), ...CONDUCTS];
      expect(wanted.filter((one) => !met.has(one))).toEqual([]);
    });
  });
}
