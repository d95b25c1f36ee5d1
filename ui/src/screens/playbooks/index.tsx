import { EmptyState, Pane } from "@/components";

export interface PlaybooksParams {
  playbook?: string;
}

export function PlaybooksScreen() {
  return (
    <Pane title="Playbooks">
      <EmptyState title="What will be sent, and who may send it?" />
    </Pane>
  );
}
