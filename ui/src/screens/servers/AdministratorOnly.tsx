import { ShieldUser } from "lucide-react";
import type { ReactNode } from "react";
import { actAs, useActing, useRead } from "@/api";
import { Button, EmptyState } from "@/components";

/** `what` completes "Only an administrator may…". */
export function AdministratorOnly({ what, children }: { what: string; children: ReactNode }) {
  const { user, agent } = useActing();
  const users = useRead("workspace/status", {}, { keepPrevious: true }).data?.users;
  if (!users) return null;
  const administrators = users.filter(({ admin }) => admin);
  const own = administrators.find(({ login }) => user === undefined || login === user);
  if (own && !agent) return children;
  const offered = own ?? administrators[0];
  return (
    <EmptyState
      icon={ShieldUser}
      title="For administrators"
      actions={
        offered && (
          <Button onClick={() => actAs({ user: offered.login, agent: undefined })}>Act as {offered.name}</Button>
        )
      }
    >
      Only an administrator, with no agent, may {what}.
    </EmptyState>
  );
}
