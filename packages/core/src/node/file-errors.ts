import { errorCode, errorMessage, type ErrorReason, InputError, isInputError } from "../check/errors.js";

const REASONS: Readonly<Record<string, ErrorReason>> = { ENOENT: "not-found", EEXIST: "would-overwrite" };

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of the path is a file, not a folder",
  EEXIST: "it already exists",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
};

/** A failed system call in words, such as "cannot read a.json: permission denied". */
export function fileError(action: string, path: string, error: unknown): InputError {
  if (isInputError(error)) return error;
  const cause = CAUSES[errorCode(error) ?? ""] ?? errorMessage(error);
  const reason = REASONS[errorCode(error) ?? ""] ?? "file-access";
  return new InputError(`cannot ${action} ${path}: ${cause}`, { reason, cause: error });
}
