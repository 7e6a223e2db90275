export type { BindingAssessment } from "../../check/schema/index.js";
export { assessBinding, type BindingInput, byteReference } from "./assess.js";
export type { BindingFailure } from "./failure.js";
export type { Bytes } from "./strict-json.js";
