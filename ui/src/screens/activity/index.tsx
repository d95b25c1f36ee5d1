import { Tabs } from "@/components";
import { navigate, useParams } from "@/shell";
import { Calls } from "./Calls";
import { Runs } from "./Runs";

export interface ActivityParams {
  /** By default, the runs. */
  tab?: "runs" | "events";
  run?: number;
  /** An entry of the log. */
  call?: number;
}

export function ActivityScreen() {
  const params = useParams("activity");
  const tab = params.tab ?? "runs";
  const show = (changed: ActivityParams) => navigate("activity", { ...params, ...changed });
  return (
    <Tabs
      label="Activity"
      value={tab}
      onChange={(chosen) => show({ tab: chosen })}
      tabs={[
        { id: "runs", label: "Past runs" },
        { id: "events", label: "Event inspector" },
      ]}
    >
      {tab === "runs" ? (
        <Runs selected={params.run} onSelect={(run) => show({ run })} />
      ) : (
        <Calls selected={params.call} onSelect={(call) => show({ call })} />
      )}
    </Tabs>
  );
}
