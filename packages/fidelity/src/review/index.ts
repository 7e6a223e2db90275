export type { ReviewPolicy } from "../check/schema/index.js";
export type { PastConversation } from "./logs/conversation-builder.js";
export { conversationsIn } from "./logs/conversations.js";
export { describeRuleResult, ReviewPage, summarizeReview } from "./report.js";
export { review, type Review, type ReviewedConversation, type ReviewOptions, type RuleResult } from "./review.js";
