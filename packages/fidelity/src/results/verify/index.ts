export { verifier } from "./verifier.js";
