import { MessagesSquare } from "lucide-react";
import type { ListedProcedure } from "@/api";
import { EmptyState, Stack } from "@/components";

/** What the chat shows before its first run. */
export function Introduction({ procedure, hasForm }: { procedure: ListedProcedure | undefined; hasForm: boolean }) {
  if (!procedure && hasForm) {
    return (
      <EmptyState icon={MessagesSquare} title="Use the form as a user would">
        Press Record to turn what you do into a procedure, or choose a procedure to run on this form.
      </EmptyState>
    );
  }
  if (!procedure) {
    return (
      <EmptyState icon={MessagesSquare} title="What will the user see?">
        Choose a procedure and a record. Its approval, the form's questions and its result appear here, as in a user's
        chat.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={MessagesSquare} title={procedure.title}>
      <Stack>
        {procedure.description && <p>{procedure.description}</p>}
        {procedure.when && (
          <p>
            Only when <code>{procedure.when}</code>
          </p>
        )}
        <p className="small">Run asks for approval first. Trial does the same on a copy of the store.</p>
      </Stack>
    </EmptyState>
  );
}
