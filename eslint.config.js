export { default } from "@crossfoot/eslint-config";
