import { EmptyState, Pane } from "@/components";

export interface AgentsParams {
  agent?: string;
}

export function AgentsScreen() {
  return (
    <Pane title="Agents">
      <EmptyState title="What can this agent do for this user?" />
    </Pane>
  );
}
