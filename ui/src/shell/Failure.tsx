import { TriangleAlert } from "lucide-react";
import type { FallbackProps } from "react-error-boundary";
import { Button, EmptyState } from "@/components";

export function Failure({ error, resetErrorBoundary }: FallbackProps) {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This screen could not be drawn"
      actions={<Button onClick={resetErrorBoundary}>Try again</Button>}
    >
      <p>This is a bug in Greenroom. Your files and the store are untouched.</p>
      <code data-failure>{String(error)}</code>
    </EmptyState>
  );
}
