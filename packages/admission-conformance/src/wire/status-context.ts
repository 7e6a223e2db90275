import type { StatusContext } from "../check/schema/index.js";

/** The reason to deny that follows from a status, whatever its age. An optional status may be unavailable. */
export function statusReason(status: unknown, required: unknown): string | undefined {
  if (status === "revoked") return "STATUS_REVOKED";
  return status === "unavailable" && required === true ? "STATUS_UNAVAILABLE" : undefined;
}

export function statusIn({ status }: StatusContext): "active" | "revoked" | "unavailable" {
  return status ?? "unavailable";
}
