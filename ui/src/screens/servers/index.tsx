import { Plus, Server } from "lucide-react";
import { useState } from "react";
import { useRead, type ServerView } from "@/api";
import { Badge, Button, EmptyState, IconButton, List, Loaded, Pane, Split, Tabs } from "@/components";
import { navigate, useCommands, useParams } from "@/shell";
import { AddServerDialog } from "./AddServerDialog";
import { AdministratorOnly } from "./AdministratorOnly";
import { Customisations } from "./Customisations";
import { Procedures } from "./Procedures";
import { Records } from "./Records";
import { Rights } from "./Rights";
import { ServerHeader } from "./ServerHeader";
import styles from "./Servers.module.css";

const TABS = [
  { id: "procedures", label: "Rehearse and verify" },
  { id: "records", label: "Records" },
  { id: "rights", label: "Users and rights" },
  { id: "customisations", label: "Customisations" },
] as const;

export interface ServersParams {
  server?: string;
  tab?: (typeof TABS)[number]["id"];
  verification?: string;
}

export function ServersScreen() {
  const listed = useRead("servers/list", {}, { keepPrevious: true, refreshOn: ["reloaded", "activity_logged"] });
  const [isAdding, setAdding] = useState(false);
  const add = () => setAdding(true);
  useCommands("Servers", [{ title: "Add a server…", icon: Plus, run: add }]);
  return (
    <>
      <Loaded query={listed}>{({ servers }) => <Servers servers={servers} onAdd={add} />}</Loaded>
      {isAdding && <AddServerDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function Servers({ servers, onAdd }: { servers: ServerView[]; onAdd: () => void }) {
  const params = useParams("servers");
  const server = servers.find(({ name }) => name === params.server) ?? servers[0];
  if (!server) {
    return (
      <Pane>
        <EmptyState
          icon={Server}
          title="Does a real server agree?"
          actions={
            <Button variant="primary" icon={Plus} onClick={onAdd}>
              Add server
            </Button>
          }
        >
          Add your Axelor server to rehearse on its records, with its users’ rights, and to compare a rehearsal with
          what it really does. Nothing is contacted until you ask.
        </EmptyState>
      </Pane>
    );
  }
  const tab = params.tab ?? "procedures";
  return (
    <Split id="servers" sizes={[220, null]}>
      <Pane sunken title="Servers" actions={<IconButton small icon={Plus} label="Add server" onClick={onAdd} />}>
        <List
          label="Servers"
          items={servers}
          itemKey={({ name }) => name}
          selected={server.name}
          onSelect={({ name }) => navigate("servers", { server: name, tab })}
        >
          {({ name, disposable }) => (
            <>
              <Server aria-hidden />
              <span className="truncate grow">{name}</span>
              {disposable && <Badge tone="warning">disposable</Badge>}
            </>
          )}
        </List>
      </Pane>
      <div key={server.name} className={styles.server}>
        <ServerHeader server={server} />
        <Tabs
          padded
          label={`What to do with ${server.name}`}
          tabs={TABS}
          value={tab}
          onChange={(next) => navigate("servers", { ...params, server: server.name, tab: next })}
        >
          <AdministratorOnly what="pull from a server and verify against it">
            {tab === "procedures" && <Procedures server={server} />}
            {tab === "records" && <Records server={server.name} />}
            {tab === "rights" && <Rights server={server.name} />}
            {tab === "customisations" && <Customisations server={server.name} />}
          </AdministratorOnly>
        </Tabs>
      </div>
    </Split>
  );
}
