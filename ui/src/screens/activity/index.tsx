import { EmptyState, Pane } from "@/components";

export interface ActivityParams {
  run?: string;
}

export function ActivityScreen() {
  return (
    <Pane title="Activity">
      <EmptyState title="What happened?" />
    </Pane>
  );
}
