import { randomBytes } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { errorCode } from "../check/errors.js";
import { sha256Hex } from "./sha256.js";

const TICKET = /^(\d+)-(\d+)-([0-9a-f]+)-[0-9a-f]+$/;

/** A name that no other claim has: process id, start time, machine and a random part. */
export function newTicket(): string {
  return [
    process.pid,
    readProcessStatus(process.pid)?.started ?? 0,
    identifyMachine(),
    randomBytes(6).toString("hex"),
  ].join("-");
}

export function isTicket(name: string): boolean {
  return TICKET.test(name);
}

/** True only if the owner is sure to be gone. Of a process on another machine, nothing is sure. */
export function isAbandoned(ticket: string): boolean {
  const [, pid, started, place] = TICKET.exec(ticket) ?? [];
  if (place !== identifyMachine()) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (errorCode(error) === "ESRCH") return true;
  }
  // The id answers too if its process has died unreaped, or if a new one has been given it.
  const status = readProcessStatus(Number(pid));
  return status !== undefined && (status.state === "Z" || (started !== "0" && status.started !== started));
}

export function describeOwner(ticket: string): string {
  const [, pid = "", , place] = TICKET.exec(ticket) ?? [];
  return `process ${pid}${place === identifyMachine() ? "" : " of another machine or container"}`;
}

/** Process ids mean something only within one host and, on Linux, one namespace. */
function identifyMachine(): string {
  const namespace = tryOnLinux(() => readlinkSync("/proc/self/ns/pid")) ?? "";
  return sha256Hex(`${hostname()} ${namespace}`).slice(0, 12);
}

function readProcessStatus(pid: number): { state?: string; started?: string } | undefined {
  const line = tryOnLinux(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The command's name comes before these fields, and may hold spaces.
  const fields = line?.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], started: fields[19] };
}

function tryOnLinux(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
