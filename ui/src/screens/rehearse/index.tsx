import { EmptyState, Pane } from "@/components";

export interface RehearseParams {
  /** As `skill/name`. */
  procedure?: string;
  id?: number;
}

export function RehearseScreen() {
  return (
    <Pane title="Rehearse">
      <EmptyState title="What will the user see?" />
    </Pane>
  );
}
