import { useAction, useRead } from "@/api";
import { Button, Notice } from "@/components";

/** Says whose rights or customisations apply in rehearsals, and offers to go back to the workspace's own. */
export function InForce({ part, onForgotten }: { part: "rights" | "customisations"; onForgotten: () => void }) {
  const pulled = useRead("pull/status", {}).data?.pulled.filter((each) => each.part === part) ?? [];
  const forget = useAction("pull/forget", { onSuccess: onForgotten });
  if (pulled.length === 0) return null;
  return (
    <Notice
      actions={
        <Button small busy={forget.isPending} onClick={() => forget.mutate({ part })}>
          Forget them
        </Button>
      }
    >
      The {part} pulled from {pulled.map(({ server }) => server).join(" and ")} apply in rehearsals.
    </Notice>
  );
}
