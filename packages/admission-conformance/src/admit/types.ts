import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims, Policy, TrustBundle } from "../check/schema/index.js";

export type EvidenceReference = AdmissionRequest["evidence_refs"][number];
export type TrustAnchor = TrustBundle["issuers"][number];

export interface Evidence {
  /** The exact bytes that were digested and signed. A string stands for its UTF-8. */
  content: Uint8Array | string;
  /** A compact detached JWS, `header..signature`, or the JSON text of a VATE proof package. */
  proof?: string | undefined;
}

/** The reference comes from the request, so do not fetch or open its `uri` unchecked. */
export type EvidenceSource = (reference: EvidenceReference) => Evidence | undefined | Promise<Evidence | undefined>;

/** The public JWK that an anchor's `public_key_ref` names. It is asked for once for each trust bundle. */
export type PublicKeySource = (anchor: TrustAnchor) => unknown;

/** The least that a store must do. Budgets and the guard need a `StateStore`. */
export interface ReplayStore {
  /**
   * Records `key`, and says whether this call was the first to. Of calls that race, only one may get true.
   * The key may be forgotten after `keepUntil`. Both times are milliseconds since the epoch.
   */
  claim(key: string, keepUntil: number, now: number): boolean | Promise<boolean>;
}

export interface StateWrite {
  key: string;
  /** Undefined removes the key. */
  value: string | undefined;
  /** The key may be forgotten after this time, in milliseconds since the epoch. `Infinity` is never. */
  keepUntil: number;
}

/** Remembers used requests and what each budget has spent. */
export interface StateStore extends ReplayStore {
  /**
   * Reads `keys`, passes their values to `change`, and makes the writes that it returns, with no other update of
   * those keys in between. `change` writes only among `keys`, and may be called again if the store has to retry.
   */
  update(
    keys: readonly string[],
    change: (values: readonly (string | undefined)[]) => readonly StateWrite[],
    now: number,
  ): void | Promise<void>;
}

/** A key that is held elsewhere, such as in a KMS. */
export interface Signer {
  alg: "ES256" | "EdDSA" | "Ed25519";
  kid: string;
  /** The 64-byte signature of `data`. For ES256 that is R and then S, over the SHA-256 of `data`: not DER. */
  sign(data: Uint8Array): Uint8Array | Promise<Uint8Array>;
}

export interface Trust {
  trustBundle: TrustBundle;
  publicKey: PublicKeySource;
}

/** What a running verifier can be given anew. */
export interface Settings extends Trust {
  policy: Policy;
  /** What signs receipts: a private JWK with a `kid`, or a `Signer`. */
  signingKey: unknown;
}

export interface HookInput {
  /** The request, already narrowed by the evidence and the policy. */
  request: AdmissionRequest;
  /** What each piece of signed evidence states. All of it has been verified. */
  claims: EvidenceClaims[];
  /** The call as it would run. Only a guard gives it. */
  call?: { tool: string; arguments: Record<string, unknown> };
}

/** `true` lets the request go on and `false` denies it. Limits narrow it. Any other answer denies it. */
export type HookAnswer =
  | boolean
  | Pick<
      NonNullable<EvidenceClaims["constraints"]>,
      "allowed_actions" | "allowed_resources" | "tool_allowlist" | "max_amount"
    >;

/** A second opinion, such as Cedar's or OPA's. It is asked last, so it can narrow or deny but never widen. */
export type PolicyHook = (input: HookInput) => HookAnswer | Promise<HookAnswer>;

/** What a verifier and a guard both take. */
export interface CommonOptions extends Settings {
  /** Called before each decision. It returns new settings if they have changed. While it throws, requests are denied. */
  reload?: (() => Settings | undefined | Promise<Settings | undefined>) | undefined;
  hook?: PolicyHook | undefined;
  /** How long to wait for the store, the hook or a `reload` that is under way before denying; 5,000 by default. */
  timeoutMs?: number | undefined;
  /** Told of settings that admit more than is likely meant; `console.warn` by default. */
  onWarning?: ((message: string) => void) | undefined;
  /** Milliseconds since the epoch; `Date.now` by default. */
  now?: () => number;
}

export interface VerifierOptions extends CommonOptions {
  evidence: EvidenceSource;
  replayStore: ReplayStore;
  /** Called with each receipt before `admit` returns. If it throws, so does `admit`, and the request is not used up. */
  saveReceipt?: ((receipt: AdmissionReceipt) => void | Promise<void>) | undefined;
}

export interface Admission {
  outcome: AdmissionReceipt["decision"]["outcome"];
  /** False for a denial, and for an attenuation that needs a new permit. */
  shouldExecute: boolean;
  reasonCodes: string[];
  /** Why, for people. */
  summary: string;
  /** What may be executed: the request, narrowed if need be. Present only if `shouldExecute`. */
  effectiveRequest?: AdmissionRequest;
  /** Signed, whatever the outcome. */
  receipt: AdmissionReceipt;
  /** What a source, the store or the hook threw, if that caused a denial. Log it: the receipt does not repeat it. */
  error?: unknown;
}

export interface Verifier {
  /**
   * Takes a request, parsed, as JSON text or as its bytes. Bad input and a failing source, store or hook give a denial.
   * It rejects only if the receipt cannot be signed or saved.
   */
  admit(request: unknown): Promise<Admission>;
}
