// For `check --profile`: importing this file on demand leaves the rest of the package out of the main bundle.
export { readProfile } from "@crossfoot/fidelity/node";
