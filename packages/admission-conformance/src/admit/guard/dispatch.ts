import type { AdmissionReceipt } from "../../check/schema/index.js";
import type { Configuration } from "../settings.js";
import { issue } from "../verifier.js";
import type { Admission } from "../types.js";
import { admitCall, argumentsOf, type Call, type Ticket } from "./admit-call.js";
import { type Execution, executionReceipt } from "./execution-receipt.js";
import { groundsUnder, lapseRefusal } from "./recheck.js";
import type { Admitted, Arguments, GuardOptions, Receipts } from "./types.js";

/** A handler's result, as its transport reads it. */
export interface Handled<T> {
  value: T;
  /** What the post-execution receipt's `output_hash` is the hash of. */
  output: string | Uint8Array;
  failed: boolean;
}

/** Why there is no result. `unavailable` and `denied` mean that the handler did not run; after `threw`, nobody knows its effect. */
export interface Stopped {
  why: "denied" | "unavailable" | "threw";
  reasonCodes: string[];
  summary: string;
}

export type Outcome<T> = ({ value: T; stopped?: undefined } | { stopped: Stopped }) & { receipts?: Receipts };

export type Dispatch = <T>(
  call: Call,
  run: (args: Arguments, admitted: Admitted) => Promise<Handled<T>>,
) => Promise<Outcome<T>>;

/** The guard's own troubles, which a later try may not meet. */
const UNAVAILABLE = ["REPLAY_STATE_UNAVAILABLE", "CONFIGURATION_UNAVAILABLE"];
const NO_RECEIPT: Stopped = {
  why: "unavailable",
  reasonCodes: ["RECEIPT_UNAVAILABLE"],
  summary: "the guard could not issue a receipt, so nothing was run",
};
const UNCONFIRMED = "DISPATCH_OUTCOME_UNCONFIRMED";
const THREW: Stopped = {
  why: "threw",
  reasonCodes: [UNCONFIRMED],
  summary: "the tool failed after it was started, and may or may not have had its effect",
};

/** The way of every call, whatever its transport: admit, store the receipt, check again, run once, store what happened. */
export function dispatcher(options: GuardOptions, inForce: () => Configuration | Promise<Configuration>): Dispatch {
  const { receipts: save, onError = console.error, now: clock = Date.now } = options;
  const time = (): string => new Date(clock()).toISOString();

  return async <T>(
    call: Call,
    run: (args: Arguments, admitted: Admitted) => Promise<Handled<T>>,
  ): Promise<Outcome<T>> => {
    // A slow sender must not be judged by the settings and the time at which it began.
    const args = await argumentsOf(call);
    const configuration = await inForce();
    const { receipt, decision, ticket } = await admitCall(call, args, time(), configuration, options);
    let content = "";
    const keep = (signed: AdmissionReceipt, text: string): void | Promise<void> =>
      save({ receipt: signed, content: (content = text) });
    let admission: Admission;
    try {
      admission = await issue(receipt, decision, configuration, keep);
    } catch (failure) {
      onError(failure);
      return { stopped: NO_RECEIPT };
    }
    const { effectiveRequest, reasonCodes, summary, error } = admission;
    if (error !== undefined) onError(error);
    const receipts: Receipts = { admission: receipt };
    if (!effectiveRequest || !ticket) {
      const why = reasonCodes.some((code) => UNAVAILABLE.includes(code)) ? "unavailable" : "denied";
      return { stopped: { why, reasonCodes, summary }, receipts };
    }

    /** By now the call has been made or called off, so a failure here is only reported. */
    async function record(execution: Execution, about: Ticket): Promise<void> {
      try {
        const signed = await executionReceipt({ receipt, content }, about, execution, await inForce());
        receipts.execution = { content: signed.content, proof: signed.proof };
        await save(signed);
      } catch (failure) {
        onError(failure);
      }
    }

    const current = await inForce();
    const grounds =
      current === configuration ? ticket.grounds : await groundsUnder(current, configuration, ticket, time());
    const startedAt = time();
    const refusal = "reason" in grounds ? grounds : lapseRefusal(receipt, grounds, current, startedAt);
    if (refusal) {
      const nothing = { startedAt: receipt.issued_at, finishedAt: receipt.issued_at, output: "", sideEffects: [] };
      await record({ ...nothing, outcome: "cancelled", code: refusal.reason }, ticket);
      await decision.refund?.({ keepRequestId: true }).catch(onError);
      return { stopped: { why: "denied", reasonCodes: [refusal.reason], summary: refusal.message }, receipts };
    }

    let handled: Handled<T>;
    try {
      handled = await run(ticket.arguments, { request: effectiveRequest, receipt });
    } catch (thrown) {
      await record(
        { outcome: "failed", startedAt, finishedAt: time(), output: "", sideEffects: [], code: UNCONFIRMED },
        ticket,
      );
      onError(thrown);
      return { stopped: THREW, receipts };
    }
    const { value, output, failed } = handled;
    await record(
      {
        outcome: failed ? "failed" : "success",
        startedAt,
        finishedAt: time(),
        output,
        sideEffects: failed ? [] : [ticket.effect],
      },
      ticket,
    );
    return { value, receipts };
  };
}
