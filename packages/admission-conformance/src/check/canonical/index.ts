export { digestOf, digestOfBytes, profileHashOf, type Digest } from "./digest.js";
export { parseExactJson } from "./parse.js";
export { canonicalJson, indentedJson } from "./stringify.js";
