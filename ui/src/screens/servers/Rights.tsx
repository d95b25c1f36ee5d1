import { CloudDownload } from "lucide-react";
import { useAction } from "@/api";
import { Button, Notice, plural, Row } from "@/components";
import { navigate } from "@/shell";
import { Failure } from "./Failure";
import { InForce } from "./InForce";
import { Notes } from "./Notes";
import { Working } from "./Working";

export function Rights({ server }: { server: string }) {
  const pull = useAction("pull/rights", { quiet: true });
  const pulled = pull.data;
  return (
    <>
      <p className="muted">
        The server’s users, groups and roles, with their permissions, conditions and field rules. You can then act as
        any of its users, and a rehearsal allows and hides what the server would. No password comes.
      </p>
      <Row>
        <Button
          variant="primary"
          icon={CloudDownload}
          disabled={pull.isPending}
          onClick={() => pull.mutate({ server })}
        >
          Pull users and rights
        </Button>
      </Row>
      {pull.isPending && <Working action="pull/rights" />}
      <Failure error={pull.error} />
      {pulled && (
        <>
          <Notice
            tone="success"
            title={`Pulled ${plural(pulled.users, "user")}`}
            actions={<Button onClick={() => navigate("agents", { agent: "" })}>See what each may do</Button>}
          >
            With {plural(pulled.groups, "group")}, {plural(pulled.roles, "role")},{" "}
            {plural(pulled.permissions, "permission")} and {plural(pulled.field_rules, "field rule")}.
          </Notice>
          <Notes notes={pulled.notes} />
        </>
      )}
      <InForce part="rights" onForgotten={pull.reset} />
    </>
  );
}
