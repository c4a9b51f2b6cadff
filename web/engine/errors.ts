import type { ErrorCode, SpringlabError } from "../api.js";

export class LabError extends Error implements SpringlabError {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

const longestQuote = 60;

/** A value as a message shows it, cut short if it is long. */
export function quote(value: unknown): string {
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `a list of ${(value as unknown[]).length}`;
  if (typeof value === "object" && value !== null) return "an object";
  const text = String(value);
  const short = text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text;
  return typeof value === "string" ? `"${short}"` : short;
}

export function mustBe(name: string, accepted: string, value: unknown): string {
  return `${name} must be ${accepted}, but it is ${quote(value)}`;
}

/** Runs `action`, and puts the name of what it was working on in front of any failure. */
export function naming<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof LabError ? new LabError(error.code, `${name}: ${error.message}`) : error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
