import type { Classification, Profile } from "../schema/index.js";

export interface GateOptions {
  /** Milliseconds, or a text such as `30m`, `1h` or `7d`. Without it there is no limit. */
  maxAge?: string | number;
  /** The `agent.id` that the result must have. */
  agent?: string;
  /** The `substrate.modelId` that the result must have. */
  model?: string;
  /** Recomputes the classes. It can lower a stated class, never raise one. */
  profile?: Profile;
  now?: Date | number;
}

export interface GateReason {
  /** Stable, unlike the message. */
  code:
    | Classification
    | "generative-break"
    | "invalid"
    | "unreadable"
    | "incomplete"
    | "stale"
    | "future"
    | "wrong-agent"
    | "wrong-model";
  message: string;
}

export interface GateDecision {
  decision: "allow" | "narrow" | "deny";
  /** Never empty. */
  reasons: GateReason[];
  /** The class that the gate went by, and the result's id, if the result could be read. */
  classification?: Classification;
  measurementId?: string;
}
