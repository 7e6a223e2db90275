import type { Classification, ProbePlan, Profile } from "../../check/schema/index.js";

export interface GateOptions {
  /** Milliseconds, or a text such as `30m`, `1h` or `7d`. Without it there is no limit. */
  maxAge?: string | number;
  /** The `agent.id` that the result must have. */
  agent?: string;
  /** The `substrate.modelId` that the result must have. */
  model?: string;
  /** Recomputes the classes. It can lower a stated class, never raise one. */
  profile?: Profile;
  /** The plan that you use now. A result that was measured with another is denied. */
  plan?: ProbePlan;
  /** Denies a result whose confidence is lower. */
  minConfidence?: number;
  /** Decides for this tool alone: a bend then gives allow if its risk is low, and deny otherwise. */
  tool?: string;
  /** By tool. They take precedence over the `risk` of the plan's tools. */
  risks?: Readonly<Record<string, "low" | "high">>;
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
    | "wrong-model"
    | "wrong-plan"
    | "constraint-adherence"
    | "low-confidence"
    | "unsure"
    | "low-risk"
    | "high-risk";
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
