import type { AdmissionReceipt, AdmissionRequest, PostExecutionReceipt } from "../../check/schema/index.js";
import type { CommonOptions, StateStore } from "../types.js";

export type Arguments = Record<string, unknown>;

/** What a guard must know about a tool. It is plain data, and the server and the agent use the same. */
export interface Tool {
  name: string;
  /** What policies and evidence call it in `allowed_actions`; the name by default. */
  action?: string | undefined;
  /** What a call acts on. `{order}` stands for the argument `order`, as in `https://shop.example/orders/{order}`. */
  resource: string;
  /** Which argument is money. Say `"none"` for a tool that moves none: limits on money then do not apply to it. */
  amount: AmountArgument | "none";
  /** For HTTP: the method and the whole path, as in `POST /orders/{order}/refunds`. */
  route?: string | undefined;
}

export interface AmountArgument {
  /** Its name, with dots for a nested one. Its value is a number or a decimal string. */
  argument: string;
  /** Three capitals, or an argument's name in braces, such as `{currency}`. */
  currency: string;
  /** For an amount in minor units: 2 if it counts cents. */
  decimals?: number | undefined;
  /** For a price, which cannot be lowered: a call above a limit is denied instead. */
  fixed?: boolean | undefined;
}

/** What an agent sends beside a call's arguments. */
export interface Envelope {
  /** The admission request, as JSON text. */
  request: string;
  /** The actor's signature over the request: a JWT of the type `vate-caller-proof+jwt`. */
  proof?: string;
  /** One for each of the request's `evidence_refs`, in their order. */
  evidence: { content: string; proof?: string | undefined }[];
}

export interface SignedReceipt {
  receipt: AdmissionReceipt | PostExecutionReceipt;
  /** Its JSON text. Store this as it is: a post-execution receipt is signed byte for byte. */
  content: string;
  /** The signature of a post-execution receipt. An admission receipt carries its own. */
  proof?: string;
}

/** Keeps a receipt. If it throws for an admission receipt, the handler does not run. */
export type ReceiptStore = (signed: SignedReceipt) => void | Promise<void>;

export interface GuardOptions extends CommonOptions {
  store: StateStore;
  receipts: ReceiptStore;
  /** What the guard demands whatever the policy says. Each is `true` unless you turn it off. */
  require?: {
    /** The actor signed this request, with a key that is trusted for `admission_request`. */
    signedRequest?: boolean;
    /** Someone other than the actor signed evidence that it may act. */
    authority?: boolean;
    /** That evidence or the policy limits the total, not only each call. */
    total?: boolean;
  };
  /** Told of what a handler, store, hook or signer threw; `console.error` by default. Callers are not shown it. */
  onError?: ((error: unknown) => void) | undefined;
}

/** What a handler is told of the admission that it runs under. */
export interface Admitted {
  /** The request as it was narrowed. Its `transaction_id` makes a good idempotency key. */
  request: AdmissionRequest;
  receipt: AdmissionReceipt;
}

/** The receipts that come back with a call's result. */
export interface Receipts {
  admission: AdmissionReceipt;
  /** The post-execution receipt's JSON text and signature. Absent if the call was not admitted. */
  execution?: { content: string; proof: string };
}
