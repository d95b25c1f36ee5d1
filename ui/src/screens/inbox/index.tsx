import { Split } from "@/components";
import { OpenQuestions } from "./OpenQuestions";
import { WaitingCards } from "./WaitingCards";

export type InboxParams = Record<string, never>;

export function InboxScreen() {
  return (
    <Split id="inbox" sizes={[null, null]}>
      <WaitingCards />
      <OpenQuestions />
    </Split>
  );
}
