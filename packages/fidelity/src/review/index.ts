export { reviewPlanKind } from "../kinds/probe.js";
export type { ReviewPlan } from "../schema/index.js";
export { conversationsIn, type Origin, type PastConversation } from "./conversations.js";
export { review, type Review, type ReviewOptions } from "./review.js";
