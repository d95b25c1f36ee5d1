import type { TestReport, TestStatus } from "@/api";
import type { Tone } from "@/components";

export const TONES: Record<TestStatus, Tone> = {
  passed: "success",
  failed: "danger",
  error: "danger",
  skipped: "neutral",
};

export function isFailure({ status }: TestReport): boolean {
  return status === "failed" || status === "error";
}

export function isConversation({ status, tries }: TestReport): boolean {
  return status === "skipped" || tries !== undefined;
}
