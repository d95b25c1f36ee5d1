import { EmptyState, Pane } from "@/components";

export interface DataParams {
  model?: string;
  id?: number;
}

export function DataScreen() {
  return (
    <Pane title="Data">
      <EmptyState title="What is in the store?" />
    </Pane>
  );
}
