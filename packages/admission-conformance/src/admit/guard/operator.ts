// What a person does with a store: see how it stands, settle calls, answer holds, and lower or revoke grants.
import { InputError, option, type OptionsOf, requireOptions, show } from "@crossfoot/core";
import { withDeadline } from "@crossfoot/core/run";
import Big from "big.js";
import type { AdmissionReceipt, EvidenceClaims, PostExecutionReceipt } from "../../check/schema/index.js";
import { toSigner } from "../../wire/keys.js";
import {
  type Account,
  ACCOUNTS,
  describeAccount,
  findEvidenceBudget,
  listAccountKeys,
  openAccount,
  saveAccount,
  type Spending,
} from "../budgets.js";
import { DEFAULT_TIMEOUT_MS } from "../decide.js";
import { createReceiptKey, type Receipt, type SignedReceipt } from "../receipts.js";
import { clockOption } from "../settings.js";
import { CommitQueue } from "../store/commit-queue.js";
import type { StateStore } from "../store/store.js";
import { checkPaid } from "./amount.js";
import { type Hold, HOLDS, readHold, saveAnswer } from "./holds.js";
import type { SideEffect } from "./operation.js";
import { Outbox, type ReceiptStore } from "./outbox.js";
import { type Closing, closeReservation, NO_OUTPUT, type Reservation, RESERVATIONS } from "./reservations.js";

/** An admitted call that is neither settled nor released. Its amount counts as spent. */
export interface OpenCall extends Pick<SideEffect, "tool" | "resource" | "amount"> {
  /** That of its admission receipt. */
  id: string;
  transactionId: string;
  actor: string;
  verifier: string;
  admittedAt: string;
  /** `running`: under way, or its process was killed. `paused`: it waits for the client's input. `unknown`: it failed. */
  state: Reservation["state"];
}

export interface Status {
  budgets: Spending[];
  open: OpenCall[];
  /** Calls that wait for approval. */
  holds: Hold[];
}

export interface Denials {
  reason: string;
  /** The rule of a proxy that denied them, if one did. */
  rule?: string | undefined;
  action: string;
  count: number;
  lastAt: string;
  lastSummary: string;
}

const SETTLEMENT = {
  /** `true` if the call had its whole effect, `false` if it had none, or the smaller amount that was paid. */
  paid: option.required(option.either(option.flag, option.text)),
  /** Who looked. The receipt names them. */
  by: option.required(option.name),
  note: option.text,
  /** The guard's key: a private JWK or a `Signer`. */
  signingKey: option.required(option.any),
};
export type Settlement = OptionsOf<typeof SETTLEMENT>;

export interface Operator {
  status(): Promise<Status>;
  /** The denials in the store's log, the most frequent first. */
  countDenials(): Promise<Denials[]>;
  /** Ends an open call, named by its id or its transaction id, with a signed receipt. */
  settle(id: string, settlement: Settlement): Promise<SignedReceipt<PostExecutionReceipt>>;
  /** Answers a held call that a guard made for its client. The same call then runs once, or is denied, within 15 minutes. */
  answer(id: string, answer: { approved: boolean; by?: string | undefined }): Promise<Hold>;
  /** Makes a grant follow a newer authority before any agent cites it. Verify the authority's signature first. */
  recordAuthority(claims: EvidenceClaims): Promise<Spending>;
  /** Denies every authority of this one's grant from now on, whatever its date. */
  revokeGrant(claims: EvidenceClaims): Promise<Spending>;
}

const OPERATOR_OPTIONS = {
  /** The guard's own `receipts`, if it has one. Without it, a settlement's receipt waits in the store for the guard. */
  receipts: option.typed<ReceiptStore>(option.callable),
  timeoutMs: option.timeout,
  now: clockOption,
};

/**
 * @example
 * const operator = openOperator(folderReplayStore("state"));
 * const [call] = (await operator.status()).open;
 * await operator.settle(call.id, { paid: false, by: "Finance", signingKey });
 */
export function openOperator(store: StateStore, options: OptionsOf<typeof OPERATOR_OPTIONS> = {}): Operator {
  requireOptions("openOperator", options, OPERATOR_OPTIONS);
  const { receipts, timeoutMs = DEFAULT_TIMEOUT_MS, now: clock = Date.now } = options;
  const queue = new CommitQueue(store, timeoutMs, clock);

  async function list<T>(prefix: string): Promise<T[]> {
    const values = await withDeadline(timeoutMs, () => store.list(prefix, clock()));
    return values.map((value) => JSON.parse(value) as T);
  }

  function changeGrant(claims: EvidenceClaims, changes: Partial<Account>): Promise<Spending> {
    const budget = findEvidenceBudget({ uri: "", claims });
    if (!budget.authority) {
      throw new InputError(
        `this ${claims.evidence_type} is no grant: it is not evidence of authority, or it works only once`,
      );
    }
    return queue.run({
      keys: listAccountKeys([budget]),
      durable: true,
      run(state) {
        const account = { ...openAccount(budget, state, clock()), ...changes };
        saveAccount(account, state);
        return describeAccount(account, clock());
      },
    });
  }

  return {
    async status() {
      const budgets = (await list<Account>(ACCOUNTS)).map((account) => describeAccount(account, clock()));
      const open = (await list<Reservation>(RESERVATIONS)).map(describeReservation);
      const holds = (await list<Hold>(HOLDS)).filter(({ answer }) => !answer);
      return {
        budgets: budgets.sort((a, b) => a.name.localeCompare(b.name, "en")),
        open: open.sort((a, b) => Date.parse(a.admittedAt) - Date.parse(b.admittedAt)),
        holds: holds.sort((a, b) => Date.parse(a.askedAt) - Date.parse(b.askedAt)),
      };
    },
    async countDenials() {
      const groups = new Map<string, Denials>();
      for await (const line of store.readReceipts()) {
        const receipt = line.includes('"deny"') ? (JSON.parse(line) as Receipt) : undefined;
        if (receipt?.receipt_type === "admission" && receipt.decision.outcome === "deny") countDenial(groups, receipt);
      }
      return [...groups.values()].sort((a, b) => b.count - a.count);
    },
    async settle(id, settlement) {
      requireOptions("settle", settlement, SETTLEMENT);
      const key = createReceiptKey(await toSigner(settlement.signingKey));
      const [reservation, other] = (await list<Reservation>(RESERVATIONS)).filter(
        ({ admission }) => admission.id === id || admission.transactionId === id,
      );
      if (!reservation) throw new InputError(`no open call has the id ${show(id)}`, { reason: "not-found" });
      if (other) throw new InputError(`several actors have a transaction ${show(id)}; give the call's own id`);
      const closing = describeSettlement(reservation, settlement, new Date(clock()).toISOString());
      const signed = await queue.run(closeReservation(reservation, closing, () => key));
      if (!signed) throw new InputError(`the call ${show(id)} has just ended or gone on`, { reason: "conflict" });
      if (receipts) await new Outbox(receipts, store, queue, timeoutMs).drain(clock());
      return signed;
    },
    answer: (id, { approved, by }) =>
      queue.run({
        keys: [HOLDS + id],
        durable: true,
        run(state) {
          const hold = readHold(id, state);
          if (!hold)
            throw new InputError(`no call with the id ${show(id)} waits for approval`, { reason: "not-found" });
          if (hold.receipt)
            throw new InputError(`the actor signed the call ${show(id)}, so it needs a signed approval`);
          saveAnswer(hold, { approved, method: "command", by }, state, clock());
          return hold;
        },
      }),
    recordAuthority: async (claims) => changeGrant(claims, {}),
    revokeGrant: async (claims) => changeGrant(claims, { revoked: true }),
  };
}

function describeReservation({ admission, effect: { tool, resource, amount }, state }: Reservation): OpenCall {
  const { id, transactionId, actor, verifier, issuedAt: admittedAt } = admission;
  return { id, transactionId, actor, verifier, admittedAt, state, tool, resource, ...(amount && { amount }) };
}

function describeSettlement({ admission, effect, ran }: Reservation, given: Settlement, closedAt: string): Closing {
  const { paid, by: name, note } = given;
  const run = ran ?? { startedAt: admission.issuedAt, finishedAt: admission.issuedAt, outputHash: NO_OUTPUT };
  const common = { ...run, closedAt, settledBy: { name, note } };
  if (typeof paid === "string") checkPaid(paid, effect);
  if (paid === false || (typeof paid === "string" && new Big(paid).eq(0))) {
    return { ...common, reservation: "released", outcome: "failed", code: "NO_EFFECT" };
  }
  return { ...common, reservation: "settled", outcome: "success", paid: paid === true ? undefined : paid };
}

function countDenial(groups: Map<string, Denials>, { decision, request, issued_at: lastAt }: AdmissionReceipt): void {
  const { reason_codes: codes, human_readable_summary: lastSummary = "" } = decision;
  const group = { reason: codes[0] ?? "", rule: (decision as { rule?: string }).rule, action: request.action };
  const key = JSON.stringify(group);
  groups.set(key, { ...group, count: (groups.get(key)?.count ?? 0) + 1, lastAt, lastSummary });
}
