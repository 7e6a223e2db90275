export { default } from "@crossfoot/testing/vitest";
