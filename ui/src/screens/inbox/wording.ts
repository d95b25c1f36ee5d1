import type { QuestionTally } from "@/api";

export function timeLeft(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return "Under a minute left";
  const parts = [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 > 0 && `${minutes % 60} min`];
  return `${parts.filter(Boolean).join(" ")} left`;
}

/** What a question's history says about writing an answer down, if it says anything. */
export function advice({ accepted, refused, unattended }: QuestionTally): string | undefined {
  if (accepted > 0 && refused > 0) return "Users have answered both ways, so it may be theirs to decide.";
  if (unattended > 0) return "Runs with no one to ask stop here until an answer is written down.";
  return undefined;
}
