import { Bot, UserRound } from "lucide-react";
import { useState } from "react";
import { actAs, useActing, useRead, type Result, type RightsReview } from "@/api";
import { Button, List, Loaded, Message, Notice, Pane, Row, Select, SourceLink, Split, Tabs } from "@/components";
import { navigate, useParams } from "@/shell";
import { Abilities } from "./Abilities";
import styles from "./Agents.module.css";
import { Connect } from "./Connect";
import { ModelRights } from "./ModelRights";
import { ModelText } from "./ModelText";

export interface AgentsParams {
  /** An agent's code. The empty string is the user with no agent. */
  agent?: string;
  user?: string;
}

export function AgentsScreen() {
  const status = useRead("workspace/status", {});
  return <Loaded query={status}>{(workspace) => <Agents {...workspace} />}</Loaded>;
}

function Agents({ users, agents }: Pick<Result<"workspace/status">, "users" | "agents">) {
  const params = useParams("agents");
  const acting = useActing();
  const choices = [...agents, { code: "", name: "No agent" }];
  const agent = choices.find(({ code }) => code === (params.agent ?? acting.agent)) ?? choices[0];
  const code = agent?.code || undefined;
  const user = (users.find(({ login }) => login === (params.user ?? acting.user)) ?? users[0])?.login;
  const review = useRead("rights/review", { user, agent: code }, { keepPrevious: true, refreshOn: ["reloaded"] });

  return (
    <Split id="agents" sizes={[220, null]}>
      <Pane
        sunken
        title="Agents"
        footer={
          <span className="muted small">
            Each agent is a file, <code>agents/&lt;code&gt;.md</code>. Users and roles are in <code>users.yaml</code>.
          </span>
        }
      >
        <List
          label="Agents"
          items={choices}
          itemKey={(choice) => choice.code}
          selected={agent?.code}
          onSelect={(choice) => navigate("agents", { ...params, agent: choice.code })}
        >
          {(choice) => (
            <>
              {choice.code ? <Bot aria-hidden /> : <UserRound aria-hidden />}
              <span className="truncate">{choice.name}</span>
            </>
          )}
        </List>
      </Pane>
      <div className={styles.review}>
        <header>
          <Row wrap className={styles.question}>
            <h2>{code ? `What can ${agent?.name} do for` : "What can be done by"}</h2>
            <Select
              aria-label="For the user"
              value={user ?? ""}
              options={users.map(({ login, name }) => ({ value: login, label: name }))}
              onChange={(login) => navigate("agents", { ...params, user: login })}
            />
            <span className="grow" />
            <Button
              disabled={acting.user === user && acting.agent === code}
              onClick={() => actAs({ user, agent: code })}
            >
              Act as them
            </Button>
          </Row>
          {review.data && <Standing review={review.data} />}
        </header>
        <Loaded query={review}>{(answer) => <Answer review={answer} agent={code} />}</Loaded>
      </div>
    </Split>
  );
}

function Standing({ review: { user, agent } }: { review: RightsReview }) {
  const roles = user.roles.length > 0 ? `holds ${user.roles.join(", ")}` : "holds no role";
  return (
    <p className="muted">
      <code>{user.login}</code> {user.admin ? "is an administrator" : roles}.{" "}
      {agent && (
        <>
          The agent is open to {[...agent.open_to, "administrators"].join(", ")}, and only narrows the user’s rights.{" "}
          <SourceLink at={agent.location}>Edit the agent</SourceLink>
        </>
      )}
    </p>
  );
}

function Answer({ review, agent }: { review: RightsReview; agent: string | undefined }) {
  const [tab, setTab] = useState<"abilities" | "records" | "text" | "connect">("abilities");
  if (review.refusal) {
    return (
      <Notice banner tone="warning" title="Nothing at all">
        <Message text={review.refusal} />
      </Notice>
    );
  }
  return (
    <Tabs
      label="Rights"
      value={tab}
      onChange={setTab}
      padded={tab !== "records"}
      tabs={[
        { id: "abilities", label: "Procedures and tools" },
        { id: "records", label: "Records and fields" },
        { id: "text", label: "What the model reads" },
        { id: "connect", label: "Connect an assistant" },
      ]}
    >
      {tab === "abilities" && <Abilities review={review} />}
      {tab === "records" && <ModelRights models={review.models} />}
      {tab === "text" && <ModelText review={review} />}
      {tab === "connect" && <Connect user={review.user.login} agent={agent} />}
    </Tabs>
  );
}
