import { isObject, option, type OptionCheck } from "@crossfoot/core";

const count = option.integer(0);

export const orderOption: OptionCheck = option.is(
  "an object such as {} or { records: 60, published: [40] }",
  (value) =>
    isObject(value) &&
    Object.entries(value).every(
      ([key, one]) =>
        one === undefined ||
        (key === "records" ? count.accepts(one) : key === "published" && option.listOf(count).accepts(one)),
    ),
);

export const tokenCostOption: OptionCheck = option.is(
  "a number above 0",
  (value) => typeof value === "number" && value > 0 && Number.isFinite(value),
);
