import type { AdmissionReceipt, AdmissionRequest, Policy, TrustBundle } from "../schema/index.js";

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

/** The public JWK that an anchor's `public_key_ref` names. It is asked for once. */
export type PublicKeySource = (anchor: TrustAnchor) => unknown;

export interface ReplayStore {
  /**
   * Records `key`, and says whether this call was the first to. Of calls that race, only one may get true.
   * The key may be forgotten after `keepUntil`. Both times are milliseconds since the epoch.
   */
  claim(key: string, keepUntil: number, now: number): boolean | Promise<boolean>;
}

export interface Trust {
  trustBundle: TrustBundle;
  publicKey: PublicKeySource;
}

export interface VerifierOptions extends Trust {
  policy: Policy;
  /** The private JWK that signs receipts, with a `kid`. */
  signingKey: unknown;
  evidence: EvidenceSource;
  replayStore: ReplayStore;
  /** Milliseconds since the epoch; `Date.now` by default. */
  now?: () => number;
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
}

export interface Verifier {
  /** Takes a request, parsed, as JSON text or as its bytes. Bad input and a failing source or store give a denial, never a rejection. */
  admit(request: unknown): Promise<Admission>;
}
