import { EmptyState, Pane } from "@/components";

export interface InspectParams {
  model?: string;
  form?: string;
}

export function InspectScreen() {
  return (
    <Pane title="Inspect">
      <EmptyState title="How does this form work?" />
    </Pane>
  );
}
