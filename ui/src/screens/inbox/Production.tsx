import { CircleCheck, MessagesSquare, Server } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type ProductionReport, type ServerView, type StandingAnswer } from "@/api";
import { Button, EmptyState, formatInstant, Loaded, plural, Row, Select, VirtualList } from "@/components";
import { AdministratorOnly, Failure, refresh, Working } from "@/screens/servers/parts";
import { navigate } from "@/shell";
import styles from "./Inbox.module.css";
import { ProductionTile } from "./ProductionTile";

const PERIODS = [7, 30, 90, 365].map((days) => ({ value: String(days), label: `Last ${days} days` }));

interface ProductionProps {
  onAlways: (standing: StandingAnswer) => void;
}

/** The runs in a real server's chats that stopped at a question, were declined or failed. */
export function Production({ onAlways }: ProductionProps) {
  const listed = useRead("servers/list", {}, { refreshOn: ["reloaded", "activity_logged"] });
  return (
    <AdministratorOnly what="read other users’ chats">
      <Loaded query={listed}>{({ servers }) => <Chats servers={servers} onAlways={onAlways} />}</Loaded>
    </AdministratorOnly>
  );
}

function Chats({ servers, onAlways }: ProductionProps & { servers: ServerView[] }) {
  const [chosen, setChosen] = useState<string>();
  const [days, setDays] = useState("30");
  const server = (servers.find(({ name }) => name === chosen) ?? servers.find((it) => !it.disposable) ?? servers[0])
    ?.name;
  const last = useRead("production/last", server ? { server } : null, { refreshOn: ["reloaded", "activity_logged"] });
  const read = useAction("production/read", { quiet: true, onSuccess: () => refresh("production/last") });
  if (!server) {
    return (
      <EmptyState
        icon={Server}
        title="No server to read"
        actions={<Button onClick={() => navigate("servers")}>Go to Servers</Button>}
      >
        Add your Axelor server, and its agents’ chats tell which runs stopped at a question, were declined or failed.
      </EmptyState>
    );
  }
  return (
    <>
      <div className={styles.introduction}>
        <Row wrap>
          <Select
            aria-label="Server"
            value={server}
            options={servers.map(({ name }) => ({ value: name, label: name }))}
            onChange={setChosen}
          />
          <Select aria-label="Period" value={days} options={PERIODS} onChange={setDays} />
          <Button disabled={read.isPending} onClick={() => read.mutate({ server, days: Number(days) })}>
            Read the chats
          </Button>
        </Row>
        {read.isPending && <Working action="production/read" />}
        {read.variables?.server === server && <Failure error={read.error} />}
        {last.data && (
          <p className="muted">
            {plural(last.data.runs, "run")} in the {plural(last.data.days, "day")} up to {formatInstant(last.data.at)}.
          </p>
        )}
      </div>
      <Loaded query={last}>{(report) => <Groups {...{ report, server, onAlways }} />}</Loaded>
    </>
  );
}

function Groups({ report, server, onAlways }: ProductionProps & { report: ProductionReport | null; server: string }) {
  if (!report) {
    return (
      <EmptyState icon={MessagesSquare} title={`The chats of ${server} have not been read`}>
        Reading changes nothing there. It lists the runs that stopped at a question, were declined or failed.
      </EmptyState>
    );
  }
  if (report.groups.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No run stopped">
        {plural(report.messages, "message was", "messages were")} read. A longer period may show more.
      </EmptyState>
    );
  }
  return (
    <VirtualList label="Runs that stopped" items={report.groups} rowHeight={170}>
      {(group) => (
        <div className={styles.entry}>
          <ProductionTile key={JSON.stringify(group.latest)} {...{ group, server, onAlways }} />
        </div>
      )}
    </VirtualList>
  );
}
