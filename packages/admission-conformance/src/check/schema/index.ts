// Every schema that gets a generated check.
export * from "./corpus-case.js";
export * from "./parts.js";
export * from "./records.js";
