// What the commands that work on a store share.
import type { Status } from "@crossfoot/admission-conformance/guard";
import { formatCount } from "@crossfoot/core";
import { headerEnvFlag, headerFlag } from "../options.js";

export const storeOptions = {
  dir: { value: "DIR", help: "the folder of the store: a proxy's --dir, or that of folderReplayStore" },
  store: { value: "URL", help: "a store in Redis, as in redis://localhost:6379" },
} as const;

export function describeSpending(budget: Status["budgets"][number]): string {
  const { name, uses, maxUses, spent, maxTotal, currency, refillsAt, revoked } = budget;
  const parts = [
    spent !== undefined && `${spent} of ${maxTotal ?? ""} ${currency ?? ""}`,
    maxUses === undefined ? formatCount(uses, "use") : `${uses} of ${formatCount(maxUses, "use")}`,
    refillsAt !== undefined && `refills at ${refillsAt}`,
    revoked && "revoked",
  ];
  return `${name}: ${parts.filter(Boolean).join(", ")}`;
}

export function describeCall({ tool, amount }: Pick<Status["open"][number], "tool" | "amount">, what: string): string {
  return `${tool} ${what}${amount ? `, for ${amount.value} ${amount.currency}` : ""}`;
}

export const mcpServerOptions = {
  url: { value: "URL", help: "a server on Streamable HTTP, in place of a command" },
  header: headerFlag('with --url: "Name: value", sent with each request; may be repeated'),
  headerEnv: headerEnvFlag("with --url: a header whose value is in the environment variable VAR"),
} as const;
