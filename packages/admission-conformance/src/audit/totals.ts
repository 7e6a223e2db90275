import { countOf, type Finding } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { isArray, show } from "@crossfoot/core/internal";
import { admittedConstraints } from "../gates/decision.js";
import { amountOf, type Decimal, formatDecimal, sumDecimals } from "../gates/money.js";
import { dig, isText } from "../gates/values.js";
import { overBudget } from "../rules/audit.js";
import type { EvidenceClaims } from "../schema/index.js";
import { type Chain, isSpent } from "./chains.js";
import { faultIn, grouped } from "./entries.js";

/** What the admissions under one budget add up to. */
export interface BudgetTotal {
  id: string;
  uses: number;
  maxUses?: number;
  /** These three are there if the budget limits money. */
  spent?: string;
  maxTotal?: string;
  currency?: string;
}

/** One admission's draw on one budget. */
interface Draw {
  id: string;
  chain: Chain;
  /** Its number among the budget's uses, if the receipt gives one. */
  use: unknown;
  maxUses: unknown;
  maxTotal: unknown;
}

/** Adds up each budget. `evidence` is what was sent of the cited evidence, by digest: its limits hold whatever a receipt says. */
export function totalsOf(
  chains: readonly Chain[],
  evidence: ReadonlyMap<string, EvidenceClaims>,
): { budgets: BudgetTotal[]; findings: Finding[]; lacking: string[] } {
  const admitted = chains.filter(({ state }) => state !== "not admitted");
  admitted.sort((a, b) => compareInstants(a.admission.value.issued_at, b.admission.value.issued_at));
  const [budgets, findings, lacking]: [BudgetTotal[], Finding[], string[]] = [[], [], []];
  for (const [id, draws] of grouped(
    admitted.flatMap((chain) => drawsOf(chain, evidence)),
    (draw) => draw.id,
  )) {
    const spent = draws.filter(({ chain }) => isSpent(chain));
    const { total, excess } = addUp(id, spent);
    budgets.push(total);
    const last = spent.at(-1);
    if (excess !== undefined && last)
      findings.push(faultIn(last.chain.admission, overBudget, { pointer: "", message: excess }));
    const counted = draws.reduce((most, { use }) => (typeof use === "number" ? Math.max(most, use) : most), 0);
    if (counted > draws.length)
      lacking.push(`${countOf(counted - draws.length, "earlier admission receipt")} of the budget ${show(id)}`);
  }
  return { budgets, findings, lacking };
}

function drawsOf(chain: Chain, evidence: ReadonlyMap<string, EvidenceClaims>): Draw[] {
  const receipt = chain.admission.value;
  const draws = new Map<string, Draw>();
  const stated = dig(receipt, "budgets");
  for (const charge of isArray(stated) ? stated : []) {
    const [id, use, maxUses, maxTotal] = ["id", "use", "max_uses", "max_total"].map((key) => dig(charge, key));
    if (isText(id)) draws.set(id, { id, chain, use, maxUses, maxTotal });
  }
  for (const { digest } of receipt.evidence) {
    const { constraints, nonce } = evidence.get(digest.value) ?? {};
    const [id, maxTotal] = [`evidence:${digest.value}`, constraints?.max_total];
    const maxUses = nonce === undefined ? constraints?.max_uses : 1;
    if (maxTotal ?? maxUses !== undefined) draws.set(id, { id, chain, use: draws.get(id)?.use, maxUses, maxTotal });
  }
  return [...draws.values()];
}

/** A policy's limit may have been changed between admissions, so the highest that any of them states is the one that must hold. */
function addUp(id: string, draws: readonly Draw[]): { total: BudgetTotal; excess: string | undefined } {
  const total: BudgetTotal = { id, uses: draws.length };
  const name = `the budget ${show(id)}`;
  let excess: string | undefined;
  if (draws.length > 0 && draws.every(({ maxUses }) => typeof maxUses === "number")) {
    total.maxUses = draws.reduce((most, { maxUses }) => Math.max(most, Number(maxUses)), 0);
    if (total.uses > total.maxUses)
      excess = `${name} allows ${countOf(total.maxUses, "use")}, but has ${total.uses} admissions`;
  }
  const known = (amounts: (Decimal | undefined)[]): Decimal[] => amounts.filter((amount) => amount !== undefined);
  const limit = known(draws.map(({ maxTotal }) => amountOf(maxTotal)))
    .sort((a, b) => a.cmp(b))
    .at(-1);
  if (!limit) return { total, excess };
  const spent = sumDecimals(
    known(draws.map(({ chain }) => amountOf(dig(admittedConstraints(chain.admission.value), "max_amount")))),
  );
  const currency = String(draws.map(({ maxTotal }) => dig(maxTotal, "currency")).find(isText));
  Object.assign(total, { spent: formatDecimal(spent), maxTotal: formatDecimal(limit), currency });
  if (spent.gt(limit))
    excess = `${name} allows ${formatDecimal(limit)} ${currency}, but its ${draws.length} admissions add up to ${formatDecimal(spent)}`;
  return { total, excess };
}
