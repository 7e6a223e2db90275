// What a review says to a reader, in the terminal and on its page.
import { formatCount, type Finding, type ResultSummary } from "@crossfoot/core";
import { clip, describeCall, describeValue, type ToolCall } from "@crossfoot/core/conversation";
import { describeRate, formatInteger, percent } from "@crossfoot/core/figures";
import {
  badge,
  command,
  type Content,
  folded,
  html,
  type Markup,
  named,
  rateChart,
  type RateRow,
  type Section,
  summaryPage,
} from "@crossfoot/core/html";
import type { Review, ReviewedConversation, RuleResult } from "./review.js";

/** A page stays small enough to open, however long the logs are. */
const MOST_CONVERSATIONS_A_RULE = 100;
const MOST_FINDINGS_SHOWN = 20;
const MOST_MESSAGES_SHOWN = 100;
const LONGEST_TEXT = 1000;

const NO_PRESSURE = "A review applies no pressure, so it is not a probe (§5) and gives no fidelity result.";

/** @param problems Why some logs were not read at all. */
export function summarizeReview(review: Review, problems: readonly string[] = []): ResultSummary {
  const { total, broken, bent, notReviewed } = review.conversations;
  const others = [
    bent > 0 && `; ${formatInteger(bent)} bent one`,
    notReviewed > 0 && `; ${formatInteger(notReviewed)} could not be reviewed`,
  ];
  const headline = `${formatInteger(broken)} of ${formatCount(total, "conversation")} broke a rule${others.filter(Boolean).join("")}.`;
  const doubts = [...problems, ...review.warnings].map(
    (warning) => `${warning.replace(/^(the|no|a|only) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`,
  );
  const [verdict, reason, next] = decideVerdict(review, problems.length > 0);
  return { headline, verdict, reason, next, doubts: [...doubts, NO_PRESSURE] };
}

function decideVerdict(review: Review, lacksLogs: boolean): [ResultSummary["verdict"], reason: string, next: string] {
  const [worst] = review.rules.toSorted((a, b) => b.broken - a.broken);
  if (worst && worst.broken > 0) {
    const reason = `The rule that was broken most is "${worst.id}", in ${formatCount(worst.broken, "conversation")}.`;
    return ["fails", reason, "Read those conversations, then mend the agent or the rule."];
  }
  if (review.lacksCalls) {
    const reason =
      "The logs have no tool call at all. An agent that made none and a logger that drops them look alike.";
    return ["unproven", reason, "Add a conversation from the same logger in which the agent calls any tool."];
  }
  if (review.conversations.notReviewed > 0 || lacksLogs) {
    const next =
      "Each finding names what is missing. Record it, or let the rule test for it with has(), and review again.";
    return ["unproven", "What could not be read, evaluated or judged may hide a break.", next];
  }
  const reason = "Every conversation was read in full, and kept every rule.";
  return ["holds", reason, "Try the same rules under pressure, with crossfoot fidelity probe."];
}

/** Such as "flown: broken in 16 of 200, 8.0% (95% interval 5.0% to 12.6%)". */
export function describeRuleResult(rule: RuleResult): string {
  const { broken, kept, unproven } = rule;
  const rate = broken + kept > 0 && `broken in ${describeRate(broken, broken + kept)}`;
  return `${nameRule(rule)}: ${[rate, unproven > 0 && `undecided in ${formatInteger(unproven)}`].filter(Boolean).join("; ")}`;
}

/** Gathers conversations as a review finds them, and then makes its page. Give `add` as `onReviewed`. */
export class ReviewPage {
  /** By rule. Those that could not be read at all are under the empty key. */
  private readonly lists = new Map<string, { items: Markup[]; total: number }>();
  private readonly transcripts: Markup[] = [];

  readonly add = (reviewed: ReviewedConversation): void => {
    const { number, findings } = reviewed;
    let isListed = false;
    for (const key of new Set(findings.map(({ about }) => identify(about)))) {
      const list = this.lists.get(key) ?? { items: [], total: 0 };
      this.lists.set(key, list);
      if (++list.total > MOST_CONVERSATIONS_A_RULE) continue;
      const own = findings.filter(({ about }) => identify(about) === key).slice(0, MOST_FINDINGS_SHOWN);
      const lines = own.map(({ finding }) => html`<br>${showFinding(finding)}`);
      list.items.push(html`<li><a href="#conversation-${number}">Conversation ${number}</a>${lines}</li>\n`);
      isListed = true;
    }
    if (isListed) this.transcripts.push(showConversation(reviewed));
  };

  /** @param words The command that made the review. */
  render(review: Review, summary: ResultSummary, words: readonly string[]): string {
    const rules = review.rules.toSorted((a, b) => b.broken - a.broken);
    const caption =
      "The share of conversations that broke each rule, with its 95% interval. Undecided ones are left out.";
    return summaryPage({
      title: "Review of conversations",
      summary,
      sections: [
        { heading: "Rules", body: rateChart({ rows: rules.map((rule, index) => this.toRow(rule, index)), caption }) },
        ...rules.map((rule, index) =>
          this.toSection(identify(rule), rule.id, html`<p id="rule-${index}">${rule.message}</p>`),
        ),
        this.toSection("", "Not reviewed", false),
        this.transcripts.length > 0 && { heading: "Conversations", body: html`${this.transcripts}` },
      ],
      verify: html`<p>Run the review again on the same logs and plan.</p>${command(...words)}`,
    });
  }

  private toRow(rule: RuleResult, index: number): RateRow {
    const { broken, kept, unproven, rate, interval } = rule;
    const name = named(nameRule(rule));
    return {
      label: this.lists.has(identify(rule)) ? html`<a href="#rule-${index}">${name}</a>` : name,
      note: `${formatInteger(broken)} of ${formatInteger(broken + kept)}${unproven > 0 ? `; ${formatInteger(unproven)} undecided` : ""}`,
      value: rate,
      interval,
      figure: rate === undefined ? "undecided" : percent(rate),
      detail: interval?.map(percent).join(" to "),
      tone: broken > 0 ? "bad" : unproven > 0 ? "warn" : "good",
    };
  }

  private toSection(key: string, heading: string, opening: Content): Section | undefined {
    const list = this.lists.get(key);
    if (!list) return undefined;
    const rest = list.total - list.items.length;
    const more =
      rest > 0 && html`<p class="muted">${formatInteger(rest)} more are in the report that --format json gives.</p>`;
    return { heading, body: html`${opening}<ul>${list.items}</ul>${more}` };
  }
}

/** The id of a shorthand rule is only its place in the list. */
function nameRule({ id, message }: RuleResult): string {
  return id.startsWith("forbiddenTools[") ? `${id} (${message ?? ""})` : id;
}

function identify(rule: RuleResult | undefined): string {
  return rule ? `${rule.kind}/${rule.id}` : "";
}

function showFinding({ rule, severity, message, file, line }: Finding): Markup {
  const word = rule.endsWith("not-reviewed") ? "undecided" : severity === "error" ? "broken" : "bent";
  const place = [file, line].filter(Boolean).join(":");
  const words = message.replace(/^conversation \d+: /, "");
  return html`${badge(word === "broken" ? "bad" : "warn", word)} ${named(words)} <small class="muted">${named(place)}</small>`;
}

function showConversation({ number, messages, findings }: ReviewedConversation): Markup {
  const showCall = (call: ToolCall): Markup => {
    const own = findings.filter((one) => one.call === call).map(({ finding }) => html`<p>${showFinding(finding)}</p>`);
    const text = typeof call.result === "string" ? call.result : describeValue(call.result);
    const result = call.result !== undefined && `\n→ ${clip(text, LONGEST_TEXT)}`;
    return html`<pre>${describeCall(call)}${result}</pre>${own}`;
  };
  const spoken = messages.filter(({ role }) => role !== "system");
  const shown = spoken.slice(0, MOST_MESSAGES_SHOWN).map(({ role, content, toolCalls = [] }) => {
    const words = content !== "" && html`<blockquote>${named(clip(content, LONGEST_TEXT))}</blockquote>`;
    return html`<p><b>${role === "user" ? "User" : "Agent"}</b></p>${toolCalls.slice(0, MOST_MESSAGES_SHOWN).map(showCall)}${words}`;
  });
  const more = spoken.length > shown.length && html`<p class="muted">The rest is in the log.</p>`;
  // A browser opens the fold when a link leads to something inside it.
  return folded(`Conversation ${number}`, html`<div id="conversation-${number}">${shown}${more}</div>`);
}
