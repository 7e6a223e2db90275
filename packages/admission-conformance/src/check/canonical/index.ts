export { digestOf, digestOfBytes, profileHashOf, type Digest } from "./digest.js";
export { parseSpelledJson as parseExactJson } from "@crossfoot/core/json";
export { canonicalJson, indentedJson } from "./stringify.js";
