// Checks every link between a ledger's identities, contracts and verifications.
import {
  formatCount,
  type CrossFinding,
  findingOf,
  formatList,
  type Remark,
  type RuleInfo,
  show,
} from "@crossfoot/core";
import { formatInteger, roundFigure, addUp } from "@crossfoot/core/figures";
import { contractReference, describeImpossibleId, isContractId, parentCycle } from "../check/contract-rules.js";
import { RULES } from "../check/ledger-rules.js";
import { type CalibrationMethod, formatMethod } from "../check/methods.js";
import { isRounding, judgeOutcome } from "../check/outcome.js";
import type { Order } from "../check/schema/index.js";
import { RunningCalibration } from "./calibration.js";
import { listSettled, type Settled, toForecast } from "./calls.js";
import { describeDeparture, findDeparture } from "./commitment.js";
import {
  type Agent,
  compareVerifications,
  type ContractEntry,
  type Entry,
  findBreach,
  isOurs,
  type VerificationEntry,
} from "./entries.js";
import type { Ledger } from "./ledger.js";
import { formatTime } from "./time.js";

export type Findings = Generator<CrossFinding, void>;
type Other = NonNullable<CrossFinding["others"]>[number];

/** A finding about the record of a contract, a verification or a reputation. */
export function createFinding(rule: RuleInfo, at: Entry, remark: Remark, ...others: Other[]): CrossFinding {
  const kind = "verifiedAt" in at ? "aap-verification" : "declaredAt" in at ? "aap-contract" : "aap-reputation";
  const finding: CrossFinding = findingOf(rule, kind, remark);
  finding.record = at.record;
  if (others.length > 0) finding.others = others;
  return finding;
}

const LATE_AFTER_MS = 3_600_000;
const PARENT = "/parent_contract_id";
const MEMBERS_SHOWN = 5;

export class Audit {
  /** An absent record is then counted in `unchecked`, and is no fault. */
  readonly partial: boolean;
  /** Agents whose count of verifications a fault that is already reported may have thrown off. */
  readonly miscounted = new Set<Agent>();
  /** Contracts that were appended long after the time that they claim, each with a record of that later time. */
  readonly late: ReadonlyMap<ContractEntry, Witness>;
  recomputedDeltas = 0;
  /** Verifications that are already reported for departing from their committed prediction. */
  private readonly departed = new Set<VerificationEntry>();
  /** Agents that are already reported for having no identity. */
  private readonly unidentified = new Set<Agent>();
  /** The findings about the record in hand. */
  private readonly found: CrossFinding[] = [];
  private readonly unchecked = {
    "a verification to its contract": 0,
    "an expired contract to its verification": 0,
    "a contract to its parent": 0,
    "a version to its identity": 0,
  };

  /** Once all the records are in. */
  constructor(
    readonly ledger: Ledger,
    readonly now: number,
    { partial = false, order }: { partial?: boolean | undefined; order?: Order | undefined } = {},
  ) {
    ledger.link();
    this.partial = partial || ledger.lacksEveryContract;
    this.late = order ? findLateContracts(ledger, order, now) : new Map();
  }

  get uncheckedLinks(): number {
    return addUp(Object.values(this.unchecked));
  }

  *checkLinks(): Findings {
    const { ledger, found } = this;
    yield* checkRepeatedIds(ledger);
    for (const verification of [...ledger.verifications.values(), ...ledger.verifications.rivals.values()]) {
      const { contract } = verification;
      if (typeof contract === "string") this.checkOrphan(verification, contract);
      else if (!contract.disputed) this.checkAgainstContract(verification, contract);
      if (found.length > 0) yield* found.splice(0);
    }
    yield* checkCycles(ledger);
    for (const contract of ledger.contracts.values()) {
      if (!contract.disputed) this.checkContract(contract);
      if (found.length > 0) yield* found.splice(0);
    }
    for (const agent of ledger.agents.values()) {
      const settled = listSettled(agent);
      const conclusive = settled.filter(({ status }) => status !== "inconclusive");
      const finding = this.findWrongDelta(settled, conclusive) ?? this.findMissingHistory(agent, conclusive);
      if (finding) yield finding;
    }
  }

  reportUnchecked(): CrossFinding {
    const counts = Object.entries(this.unchecked).flatMap(([link, count]) => (count ? `${count} from ${link}` : []));
    const [actual, details] = [this.uncheckedLinks, formatList(counts)];
    const message = `the ledger is partial, and ${formatCount(actual, "link")} went unchecked${details && `: ${details}`}`;
    return findingOf(RULES.uncheckedLinks, "aap-verification", { pointer: "", message, actual });
  }

  /** Holds a record's `agent_version` against its agent's identities, if the ledger has any. */
  checkVersion(entry: Entry): CrossFinding[] {
    const { agent, version: actual } = entry;
    if (agent.identity === undefined || agent.hasUnreadIdentity) return [];
    if (actual === undefined || agent.versions.has(actual) || this.excuses("a version to its identity")) return [];
    const message = `no identity of ${show(agent.id)} has version ${show(actual)}, as its own or in its change log`;
    const other = { record: agent.identity, pointer: "/version", message: "an identity of the agent" };
    return [createFinding(RULES.unknownVersion, entry, { pointer: "/agent_version", message, actual }, other)];
  }

  /** In a partial ledger, a link to an absent record is only counted. */
  private excuses(link: keyof Audit["unchecked"]): boolean {
    if (this.partial) this.unchecked[link]++;
    return this.partial;
  }

  private report(...finding: Parameters<typeof createFinding>): void {
    this.found.push(createFinding(...finding));
  }

  private checkOrphan(verification: VerificationEntry, id: string): void {
    const isUnread = this.ledger.unreadContracts.has(id);
    const impossible = isUnread || isContractId(id) ? undefined : describeImpossibleId("/contract_id", id);
    if (!isUnread && !this.excuses("a verification to its contract")) {
      this.miscounted.add(verification.agent);
      const message = `no contract has the id ${show(id)}; if it is in a file that was not given, add that or use --partial`;
      this.report(RULES.missingContract, verification, impossible ?? { pointer: "/contract_id", message, actual: id });
    } else if (impossible) this.report(contractReference, verification, impossible);
    else this.found.push(...this.checkVersion(verification));
  }

  private checkAgainstContract(verification: VerificationEntry, contract: ContractEntry): void {
    const { agent, declaredRisk, verifiedAt, version, matchId } = verification;
    const { id, record, category, declaredAt, target, verification: first } = contract;
    const report = (rule: RuleInfo, pointer: string, remark: Remark): void =>
      this.report(rule, verification, remark, { record, pointer, message: "its contract" });

    if (agent !== contract.agent || verifiedAt < declaredAt) this.miscounted.add(agent);
    if (agent !== contract.agent) {
      const [actual, expected] = [agent.id, contract.agent.id];
      const message = `the agent is ${show(actual)}, but contract ${id} was declared by ${show(expected)}`;
      report(RULES.agentMismatch, "/agent_id", { pointer: "/agent_id", message, expected, actual });
      // The contract is another's, so any other difference from it is part of the same mistake.
      return;
    }
    if (declaredRisk !== category) {
      const message = `declared_risk is "${declaredRisk}", but the category in contract ${id} is "${category}"`;
      const remark = { pointer: "/risk_accuracy/declared_risk", message, expected: category, actual: declaredRisk };
      report(RULES.declaredRisk, "/risk_classification/category", remark);
    }
    if (verifiedAt < declaredAt) {
      const message = `verified at ${formatTime(verifiedAt)}, before contract ${id} was declared at ${formatTime(declaredAt)}`;
      report(RULES.verifiedEarly, "/declared_at", { pointer: "/verified_at", message });
    }
    if (bothDiffer(version, contract.version)) {
      const message = `the agent's version is ${show(version)}, and was ${show(contract.version)} in contract ${id}; it may have been upgraded in between`;
      const remark = { pointer: "/agent_version", message, expected: contract.version, actual: version };
      report(RULES.agentVersion, "/agent_version", remark);
    }
    if (bothDiffer(matchId, target)) {
      const message = `match_id is ${show(matchId)}, but the target of contract ${id} is ${show(target)}`;
      const remark = { pointer: "/outcome_result/match_id", message, expected: target, actual: matchId };
      report(RULES.matchTarget, "/action_intent/target", remark);
    }
    const breach = verification.withinBounds && describeBreach(verification, contract);
    if (breach) {
      const message = `within_contract_bounds is true, but ${breach.message}`;
      const remark = { pointer: "/within_contract_bounds", message, expected: false, actual: true };
      report(RULES.contractBounds, breach.pointer, remark);
    }
    // A shared id and a wrong agent are errors of their own.
    if (first && first.id !== verification.id && first.agent === agent) {
      const remark = { pointer: "/contract_id", message: `contract ${id} was already verified, by ${first.id}` };
      const other = { record: first.record, pointer: "/verification_id", message: "its earliest verification" };
      this.report(RULES.verifiedTwice, verification, remark, other);
    }
    const isCommitted = contract.origin === "declared" || isOurs(verification);
    const departure = checkSeal(verification, contract) ?? checkPrediction(verification, contract, isCommitted);
    if (departure) {
      this.departed.add(verification);
      report(isCommitted ? RULES.committedPrediction : RULES.statedPrediction, "/action_intent", departure);
    }
    if (contract.version === undefined) this.found.push(...this.checkVersion(verification));
  }

  /** Holds a contract against its verification, its parent and its agent's identity. */
  private checkContract(contract: ContractEntry): void {
    const { ledger } = this;
    const { id, agent, verification, parentId, declaredAt, startsAt, expiresAt } = contract;
    // A window that runs backwards has no expiry to trust.
    const isOverdue = !verification && startsAt <= expiresAt && expiresAt < this.now && !ledger.namedByUnread.has(id);
    if (isOverdue && !this.excuses("an expired contract to its verification")) {
      const message = `contract ${id} expired at ${formatTime(expiresAt)} and was never verified; a failure left out inflates a reputation`;
      this.report(RULES.neverVerified, contract, { pointer: "/validity_window/expires_at", message });
    }
    const witness = this.late.get(contract) ?? findLateSettlement(contract);
    if (witness) {
      const message = `contract ${id} claims ${formatTime(declaredAt)}, but was not in the ledger before ${formatTime(readTime(witness))}; it may have been written with the outcome known`;
      const other = { record: witness.record, pointer: "/agent_id", message: "the record of that time" };
      this.report(RULES.lateContract, contract, { pointer: "/declared_at", message }, other);
    }
    if (parentId !== undefined && !ledger.contracts.has(parentId) && !ledger.unreadContracts.has(parentId)) {
      const message = `no contract has the id ${show(parentId)}, which is given as the parent`;
      if (!isContractId(parentId)) this.report(contractReference, contract, describeImpossibleId(PARENT, parentId));
      else if (!this.excuses("a contract to its parent"))
        this.report(RULES.missingParent, contract, { pointer: PARENT, message, actual: parentId });
    }
    // It is already reported that the agent is in doubt.
    if (verification && verification.agent !== agent) return;
    this.found.push(...this.checkVersion(contract));
    const lacksIdentity = agent.identity === undefined && !agent.hasUnreadIdentity && ledger.kinds.has("aap-identity");
    if (lacksIdentity && !this.partial && !this.unidentified.has(agent)) {
      this.unidentified.add(agent);
      const message = `the ledger holds identities, but none of ${show(agent.id)}`;
      this.report(RULES.missingIdentity, contract, { pointer: "/agent_id", message, actual: agent.id });
    }
  }

  /** Recomputes each `calibration_delta` whose method is ours and whose history is in the ledger. */
  private findWrongDelta(all: readonly Settled[], conclusive: readonly Settled[]): CrossFinding | undefined {
    for (const call of all) {
      // These are 0 whatever the history.
      if (!call.deltaMethod || (call.status !== "inconclusive" && call.history !== 0)) continue;
      if (call.delta !== 0) return this.isReported(call) ? undefined : reportWrongDelta(call, call.deltaMethod, 0);
      this.recomputedDeltas++;
    }
    for (const method of new Set(conclusive.map(({ deltaMethod }) => deltaMethod))) {
      if (!method) continue;
      const running = new RunningCalibration(method);
      for (const call of orderAsSettled(conclusive)) {
        const { deltaMethod, history, checksum } = call;
        const isKnown = deltaMethod === method && history === running.history && checksum === (running.checksum | 0);
        const exact = running.add(call.id, toForecast(call));
        // A fault in one call throws off every later figure, and one mistake gives one finding.
        if (this.isReported(call)) return undefined;
        if (!isKnown || history === 0) continue;
        if (!isRounding(call.delta, exact)) return reportWrongDelta(call, method, exact);
        this.recomputedDeltas++;
      }
    }
    return undefined;
  }

  private isReported(call: Settled): boolean {
    if (call.contract.disputed || this.departed.has(call)) return true;
    const judged = call.isJudgedByUs && judgeOutcome(call);
    return judged && ("message" in judged || judged.status !== call.status);
  }

  private findMissingHistory(agent: Agent, conclusive: readonly Settled[]): CrossFinding | undefined {
    const { namedByUnread, unreadContracts } = this.ledger;
    if (this.partial || this.miscounted.has(agent) || namedByUnread.size + unreadContracts.size > 0) return undefined;
    const actual = conclusive.reduce((most, { history = 0 }) => Math.max(most, history), 0);
    const expected = conclusive.length - 1;
    const last = actual > expected && conclusive.find(({ history }) => history === actual);
    if (!last) return undefined;
    const message = `this was settled after ${formatCount(actual, "conclusive call")} of ${show(agent.id)}, but the ledger holds only ${formatInteger(expected)} others; calls may have been deleted`;
    const remark = { pointer: "/outcome_result/calibration/history", message, expected, actual };
    return createFinding(RULES.missingHistory, last, remark);
  }
}

function* checkRepeatedIds(ledger: Ledger): Findings {
  const registers = [
    ["identity", "/version", ledger.identities],
    ["contract", "/contract_id", ledger.contracts],
    ["verification", "/verification_id", ledger.verifications],
    ["reputation", "/agent_id", ledger.reputations],
  ] as const;
  for (const [noun, pointer, { recurrences }] of registers) {
    for (const { id, record, earlier, identical } of recurrences) {
      const rule = identical ? RULES.identicalCopy : RULES.duplicateId;
      const message = identical
        ? `this ${noun} is an identical copy of another, and counts once; two exports may overlap`
        : `${show(id)} also names a different ${noun}; one was changed afterwards, or the id was used again`;
      const others = [{ record: earlier, pointer, message: `the other ${noun}` }];
      yield { ...findingOf(rule, `aap-${noun}`, { pointer, message }), record, others };
    }
  }
}

function bothDiffer(a: string | undefined, b: string | undefined): boolean {
  return a !== b && a !== undefined && b !== undefined;
}

/** The pointer is into the contract. */
function describeBreach({ executionMs, verifiedAt }: VerificationEntry, contract: ContractEntry): Remark | undefined {
  const { declaredAt, startsAt, expiresAt, unmetTrigger } = contract;
  const breach = findBreach(contract, executionMs);
  if (breach === "trigger")
    return { pointer: `/trigger_conditions/${unmetTrigger}/met`, message: "a trigger of the contract was not met" };
  // Times that are out of order are reported as that.
  if (!breach || startsAt > expiresAt || declaredAt > expiresAt || verifiedAt < declaredAt) return undefined;
  const [key, edge] =
    breach === "early"
      ? ["starts_at", `before the window opened at ${formatTime(startsAt)}`]
      : ["expires_at", `after the window closed at ${formatTime(expiresAt)}`];
  const message = `the result came at ${formatTime(declaredAt + (executionMs ?? 0))}, ${edge}`;
  return { pointer: `/validity_window/${key}`, message };
}

function checkSeal({ seal: opened, status }: VerificationEntry, { id, seal }: ContractEntry): Remark | undefined {
  if (seal === undefined || seal === opened) return undefined;
  if (opened !== undefined) {
    const message = `this prediction and salt do not give the seal in contract ${id}, so the agent committed to something else`;
    return { pointer: "/outcome_result/predicted_value", message };
  }
  const message = `contract ${id} has a sealed prediction, and the verification has no salt to open it`;
  return status === "inconclusive" ? undefined : { pointer: "/outcome_result", message };
}

function checkPrediction(stated: VerificationEntry, contract: ContractEntry, isCommitted: boolean): Remark | undefined {
  const key = findDeparture(contract, stated);
  // The standard lets a verification leave the prediction out, and then the contract's is scored.
  if (key === undefined || (stated[key] === undefined && !isOurs(stated))) return undefined;
  if (key !== "predicted_value" && !isCommitted) return undefined;
  const [actual, expected] = [stated[key], contract[key]];
  const message = describeDeparture(contract.id, key, actual, expected);
  return { pointer: actual === undefined ? "/outcome_result" : `/outcome_result/${key}`, message, expected, actual };
}

/** A record that the ledger already held when a contract arrived, or that came with it. */
type Witness = ContractEntry | VerificationEntry;

function readTime(witness: Witness | undefined): number {
  if (!witness) return -Infinity;
  return "verifiedAt" in witness ? witness.verifiedAt : witness.declaredAt;
}

function findLateContracts(ledger: Ledger, order: Order, now: number): Map<ContractEntry, Witness> {
  const { records = Infinity, published = [] } = order;
  const late = new Map<ContractEntry, Witness>();
  const boundaries = published.toSorted((a, b) => b - a);
  let latest: Witness | undefined, latestPublished: Witness | undefined;
  const { contracts, verifications } = ledger;
  const entries = [...contracts.values(), ...verifications.values(), ...verifications.rivals.values()];
  for (const entry of entries.sort((a, b) => a.record - b.record)) {
    if (entry.record >= records) break;
    for (; entry.record >= (boundaries.at(-1) ?? Infinity); boundaries.pop()) latestPublished = latest;
    // One wrong year must not make every later contract look late.
    if (readTime(entry) > readTime(latest) && readTime(entry) <= now) latest = entry;
    if ("verifiedAt" in entry || entry.origin === "imported") continue;
    // `settle` appends a contract with no prediction beside its verification, so only a publication dates one.
    const witness = entry.origin ? latest : latestPublished;
    if (witness && readTime(witness) - entry.declaredAt > LATE_AFTER_MS) late.set(entry, witness);
  }
  return late;
}

/** `settle` notes it if a contract with a prediction reached the ledger only with its outcome. */
function findLateSettlement({ origin, declaredAt, verification }: ContractEntry): Witness | undefined {
  if (!origin || origin === "imported" || !verification?.contractCameLate) return undefined;
  return verification.verifiedAt - declaredAt > LATE_AFTER_MS ? verification : undefined;
}

/** One finding for each cycle of parents. Each contract is stepped on once, however long the chains are. */
function* checkCycles({ contracts }: Ledger): Findings {
  const seen = new Set<ContractEntry>();
  for (const start of contracts.values()) {
    const path: ContractEntry[] = [];
    let at: ContractEntry | undefined = start;
    for (; at?.parentId !== undefined && !at.disputed && !seen.has(at); at = contracts.get(at.parentId)) {
      seen.add(at);
      path.push(at);
    }
    const entrance = at ? path.indexOf(at) : -1;
    // A contract that names itself is reported by its own check.
    if (entrance >= 0 && entrance < path.length - 1) yield reportCycle(path.slice(entrance));
  }
}

/** The finding stands at the least id, so that the order of reading decides nothing. */
function reportCycle(cycle: ContractEntry[]): CrossFinding {
  const least = cycle.reduce((a, b) => (b.id < a.id ? b : a));
  const at = cycle.indexOf(least);
  const ancestors = [...cycle.slice(at + 1), ...cycle.slice(0, at)];
  const shown = ancestors.slice(0, MEMBERS_SHOWN);
  const chain = [least.id, ...shown.map(({ id }) => id), ...(shown.length < ancestors.length ? ["…"] : []), least.id];
  const message = `the parents of ${formatCount(cycle.length, "contract")} form a cycle: ${chain.join(" → ")}`;
  const others = shown.map(({ record }) => ({ record, pointer: PARENT, message: "in the same cycle" }));
  return createFinding(parentCycle, least, { pointer: PARENT, message }, ...others);
}

/** Each call goes to the place that it names, and the rest fill the gaps. The checksums show whether that was right. */
function orderAsSettled(calls: readonly Settled[]): Settled[] {
  const places = new Array<Settled | undefined>(calls.length).fill(undefined);
  const rest: Settled[] = [];
  for (const call of calls) {
    const place = call.history ?? -1;
    if (place in places && places[place] === undefined) places[place] = call;
    else rest.push(call);
  }
  rest.sort((a, b) => compareVerifications(b, a));
  return places.map((call) => call ?? rest.pop()).filter((call) => call !== undefined);
}

function reportWrongDelta(call: Settled, method: CalibrationMethod, exact: number): CrossFinding {
  const [{ history = 0, delta: actual }, expected] = [call, roundFigure(exact)];
  const message = `calibration_delta is ${actual}, but after the agent's ${formatCount(history, "earlier call")}, ${formatMethod(method)} makes it ${expected}; this call or an earlier one was changed`;
  return createFinding(RULES.calibrationDelta, call, { pointer: "/calibration_delta", message, expected, actual });
}
