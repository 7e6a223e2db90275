export type { BindingAssessment } from "../../check/schema/index.js";
export { assessBinding, type BindingInput } from "./assess.js";
export type { BindingFailure } from "./failure.js";
export { actionBindingOf, type OperationProfile } from "./profile.js";
export { byteReference, type ByteReference } from "./references.js";
export { parseStrictJson, type Bytes } from "./strict-json.js";
