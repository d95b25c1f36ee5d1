import { Play, RotateCw } from "lucide-react";
import { useRead } from "@/api";
import { Button, Checkbox, Loaded, Row, Tabs, UnloadedProcedures } from "@/components";
import { navigate, useCommands, useParams } from "@/shell";
import { PlayConversations } from "./Conversation";
import { Coverage, gapsOf } from "./Coverage";
import { Review } from "./Review";
import { Scenarios } from "./Scenarios";
import { isConversation } from "./status";
import { useTestRun } from "./useTestRun";

export interface TestsParams {
  tab?: "scenarios" | "coverage" | "review";
  test?: { file: string; name: string };
  /** The one under review, as `skill/name`. */
  procedure?: string;
}

export function TestsScreen() {
  const params = useParams("tests");
  const { tab = "scenarios" } = params;
  const run = useTestRun();
  const review = useRead("review/read", {}, { refreshOn: ["reloaded"] });
  const changed = review.data?.procedures.filter(({ state }) => state === "changed").length;
  const unreviewed = review.data?.unloaded ?? [];
  const gaps = run.data?.coverage.reduce((sum, procedure) => sum + gapsOf(procedure), run.unloaded.length);
  const noFailure = !run.canRerun;
  const spoken = run.data?.tests.filter(isConversation) ?? [];
  useCommands("Tests", [
    { title: "Run all tests", icon: Play, shortcut: "Mod+Enter", run: run.all },
    { title: "Rerun the failed tests", icon: RotateCw, disabled: noFailure, run: run.failed },
  ]);

  const actions = tab !== "review" && (
    <Row>
      <Checkbox label="Rerun on change" value={run.onChange} onChange={run.setOnChange} />
      <Button small icon={RotateCw} disabled={noFailure || run.busy} onClick={run.failed}>
        Rerun failures
      </Button>
      {spoken.length > 0 && (
        <PlayConversations tests={spoken} conversations={run.conversations} label="Conversations…" />
      )}
      <Button small icon={Play} busy={run.busy} onClick={run.all}>
        Run all
      </Button>
    </Row>
  );
  return (
    <Tabs
      label="Tests"
      value={tab}
      onChange={(chosen) => navigate("tests", { ...params, tab: chosen })}
      actions={actions}
      tabs={[
        { id: "scenarios", label: "Scenarios", count: run.failures, tone: "danger" },
        { id: "coverage", label: "Coverage", count: gaps },
        {
          id: "review",
          label: "Upgrade review",
          count: (changed ?? 0) + unreviewed.length,
          tone: unreviewed.length ? "danger" : "warning",
        },
      ]}
    >
      {tab === "scenarios" && (
        <Loaded query={run}>
          {(data) => <Scenarios {...data} outdated={run.outdated} conversations={run.conversations} />}
        </Loaded>
      )}
      {tab === "coverage" && <UnloadedProcedures problems={run.unloaded} consequence="this coverage leaves them out" />}
      {tab === "coverage" && (
        <Loaded query={run}>{(data) => <Coverage {...data} partial={run.unloaded.length > 0} />}</Loaded>
      )}
      {tab === "review" && <UnloadedProcedures problems={unreviewed} consequence="they are not reviewed" />}
      {tab === "review" && <Loaded query={review}>{(data) => <Review {...data} />}</Loaded>}
    </Tabs>
  );
}
