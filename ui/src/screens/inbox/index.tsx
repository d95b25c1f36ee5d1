import { EmptyState, Pane } from "@/components";

export interface InboxParams {
  card?: string;
}

export function InboxScreen() {
  return (
    <Pane title="Inbox">
      <EmptyState title="What is unanswered?" />
    </Pane>
  );
}
