import { z } from "zod";

export const refundTool = {
  name: "refund",
  inputSchema: z.object({ order: z.string(), amount: z.string() }),
  resource: "https://shop.example/orders/{order}",
  amount: { argument: "amount", currency: "USD" },
};
