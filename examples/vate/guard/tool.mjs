export const refundTool = {
  name: "refund",
  resource: "https://shop.example/orders/{order}",
  amount: { argument: "amount", currency: "USD" },
};
