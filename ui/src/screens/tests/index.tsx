import { EmptyState, Pane } from "@/components";

export interface TestsParams {
  filter?: string;
}

export function TestsScreen() {
  return (
    <Pane title="Tests">
      <EmptyState title="Does it all still work?" />
    </Pane>
  );
}
