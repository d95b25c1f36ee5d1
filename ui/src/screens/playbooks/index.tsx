import { Workflow } from "lucide-react";
import { useRead, type PlaybookOutline, type StationOutline } from "@/api";
import { Button, EmptyState, Loaded, Notice, Pane, sentence, Split, Tabs } from "@/components";
import { FileEditor } from "@/editor/FileEditor";
import { navigate, useParams } from "@/shell";
import { Overview } from "./Overview";
import { Room } from "./Room";
import { Sidebar } from "./Sidebar";
import { Tenant } from "./Tenant";

export interface PlaybooksParams {
  /** Null for lines chosen outside any playbook. */
  playbook?: string | null;
  room?: number;
  tab?: "rehearse" | "definition" | "tenant";
}

export function PlaybooksScreen() {
  const station = useRead("playbooks/list", {}, { keepPrevious: true, refreshOn: ["reloaded"] });
  return <Loaded query={station}>{(outline) => <Playbooks station={outline} />}</Loaded>;
}

function Playbooks({ station }: { station: StationOutline }) {
  const params = useParams("playbooks");
  const { room, tab = "rehearse" } = params;
  const faults = useRead("tenant/read", station.tools.length > 0 ? {} : null, { keepPrevious: true }).data?.faults;
  const named = station.playbooks.find(({ name }) => name === params.playbook) ?? station.playbooks[0];
  const playbook = params.playbook === null ? undefined : named;
  const shown: PlaybookOutline = playbook ?? station.outside;

  if (station.playbooks.length === 0 && station.outside.tasks.length === 0) return <NoPlaybooks />;
  return (
    <Split id="playbooks" sizes={[220, null]}>
      <Sidebar station={station} playbook={playbook?.name ?? null} room={room} />
      <Pane>
        <Tabs
          label="Playbook"
          value={tab}
          onChange={(next) => navigate("playbooks", { ...params, tab: next })}
          tabs={[
            { id: "rehearse", label: "Rehearse" },
            { id: "definition", label: "Definition", count: shown.problem ? 1 : 0, tone: "danger" },
            { id: "tenant", label: "Tenant", count: Object.keys(faults ?? {}).length, tone: "simulated" },
          ]}
        >
          {tab === "definition" && (
            <FileEditor key={shown.location.file} file={shown.location.file} at={playbook?.location} />
          )}
          {tab === "tenant" && <Tenant station={station} />}
          {tab === "rehearse" && station.problem && (
            <Notice tone="danger" title="The station does not open" banner>
              {sentence(station.problem)}
            </Notice>
          )}
          {tab === "rehearse" &&
            (room === undefined ? (
              <Overview key={shown.name} station={station} playbook={shown} outside={!playbook} />
            ) : (
              <Room key={room} station={station} id={room} />
            ))}
        </Tabs>
      </Pane>
    </Split>
  );
}

function NoPlaybooks() {
  const write = <Button onClick={() => navigate("skills", { file: "skills/playbooks.yaml" })}>Write one</Button>;
  return (
    <Pane>
      <EmptyState icon={Workflow} title="No playbooks yet" actions={write}>
        A playbook gathers the lines that skills choose, and sends them in one guarded submit. Declare it in{" "}
        <code>skills/playbooks.yaml</code>, and its tenant in <code>station.yaml</code>.
      </EmptyState>
    </Pane>
  );
}
