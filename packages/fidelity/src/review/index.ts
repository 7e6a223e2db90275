export { reviewPlanKind } from "../check/plan.js";
export type { ReviewPlan } from "../check/schema/index.js";
export { conversationsIn, type Origin, type PastConversation } from "./conversations.js";
export { review, type Review, type ReviewOptions } from "./review.js";
