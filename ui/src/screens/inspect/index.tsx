import { ScanSearch } from "lucide-react";
import { useMemo, useState } from "react";
import { useRead, type InspectableModel } from "@/api";
import { Badge, bestMatches, EmptyState, List, Loaded, Pane, plural, SearchInput, Split } from "@/components";
import { navigate, useParams } from "@/shell";
import { ModelPane } from "./ModelPane";
import { UnparsedNotice } from "./unparsed";

export interface InspectParams {
  /** In full, or its simple name. */
  model?: string;
  form?: string;
  /** Where groups of users get forms of the same name. */
  group?: string;
  /** The path of the collection whose lines are shown, such as `items`. */
  lines?: string;
  tab?: "overview" | "fields" | "buttons" | "hooks" | "limits" | "workflows";
  /** `skill/name`, to which the Limits are narrowed. */
  procedure?: string;
}

export function InspectScreen() {
  const models = useRead("inspect/models", {}, { keepPrevious: true, refreshOn: ["reloaded"] });
  return (
    <>
      <UnparsedNotice />
      <Loaded query={models}>{(all) => <Inspect models={all} />}</Loaded>
    </>
  );
}

/** Those that the skills work on, then those with a form, then the rest, with the platform's own last. */
function byInterest(a: InspectableModel, b: InspectableModel): number {
  const rank = ({ forms, module }: InspectableModel) => (forms > 0 ? 0 : module === "built-in" ? 2 : 1);
  return b.procedures - a.procedures || rank(a) - rank(b);
}

function Inspect({ models }: { models: InspectableModel[] }) {
  const params = useParams("inspect");
  const [text, setText] = useState("");
  const sorted = useMemo(() => models.toSorted(byInterest), [models]);
  const found = useMemo(() => bestMatches(sorted, text, ({ name, module }) => [name, module]), [sorted, text]);
  const named = sorted.find(({ model, name }) => model === params.model || name === params.model);
  const selected = (named ?? sorted.find(({ forms, procedures }) => forms + procedures > 0))?.model;
  const open = ({ model }: InspectableModel) => navigate("inspect", { model, tab: params.tab });

  return (
    <Split id="inspect" sizes={[220, null]}>
      <Pane
        sunken
        title="Models"
        toolbar={
          <SearchInput
            label="Search the models"
            value={text}
            onChange={setText}
            onKeyDown={({ key }) => key === "Enter" && found[0] && open(found[0])}
          />
        }
      >
        {found.length === 0 ? (
          <EmptyState title="No such model">Try a part of its name, or of its module’s.</EmptyState>
        ) : (
          <List label="Models" items={found} itemKey={({ model }) => model} selected={selected} onSelect={open}>
            {({ name, model, module, forms, procedures }) => (
              <>
                <span className={`truncate grow ${forms > 0 ? "" : "muted"}`} title={`${model}, from ${module}`}>
                  {name}
                </span>
                {procedures > 0 && (
                  <Badge tone="success" title={plural(procedures, "procedure")}>
                    {procedures}
                  </Badge>
                )}
              </>
            )}
          </List>
        )}
      </Pane>
      {selected ? (
        <ModelPane key={selected} model={selected} />
      ) : (
        <Pane>
          <EmptyState icon={ScanSearch} title="No forms here">
            Open an Axelor checkout, or name the folders that hold its <code>domains/</code> and <code>views/</code>{" "}
            under <code>application</code> in <code>greenroom.yaml</code>.
          </EmptyState>
        </Pane>
      )}
    </Split>
  );
}
