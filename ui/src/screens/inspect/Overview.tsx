import type { FormDigest, InspectedProcedure, ModelOverview, ModulePlace, WatcherKind, WayIn } from "@/api";
import {
  Badge,
  Button,
  Facts,
  Loaded,
  Message,
  plural,
  ProblemList,
  Row,
  Section,
  SourceLink,
  Stack,
  Table,
  type Column,
} from "@/components";
import { procedureKey } from "./FormParts";
import styles from "./Inspect.module.css";

function Places({ places }: { places: readonly ModulePlace[] }) {
  return (
    <Row wrap gap={4} className={styles.places}>
      {places.map((place) => (
        <Row key={`${place.file}:${place.line}`} gap={1}>
          <SourceLink at={place} />
          <span className="muted small">{place.module}</span>
        </Row>
      ))}
    </Row>
  );
}

const WAY_COLUMNS: Column<WayIn>[] = [
  {
    id: "action",
    header: "Action-view",
    width: "45%",
    cell: (way) => (
      <Stack gap={1} className={styles.way}>
        <SourceLink at={way.source}>
          <code>{way.action}</code>
        </SourceLink>
        {way.domain && <code className="muted">{way.domain}</code>}
        {way.context.map((entry) => (
          <code key={entry} className="muted">
            {entry}
          </code>
        ))}
      </Stack>
    ),
  },
  {
    id: "menu",
    header: "Menu",
    cell: ({ menus }) =>
      menus.length > 0 ? (
        menus.map((menu, index) => <p key={index}>{menu.join(" › ")}</p>)
      ) : (
        <span className="muted">In no menu</span>
      ),
  },
  {
    id: "form",
    header: "Opens",
    cell: ({ form }) => (form ? <code>{form}</code> : <span className="muted">No form</span>),
  },
];

function Verdict({ procedure: { problems, unanswered, stand_ins_needed: needed } }: { procedure: InspectedProcedure }) {
  return (
    <Row wrap gap={1}>
      {problems.length > 0 ? (
        <Badge tone="danger">{plural(problems.length, "problem")}</Badge>
      ) : (
        <Badge tone="success">matches its form</Badge>
      )}
      {unanswered.length > 0 && <Badge tone="warning">asks {plural(unanswered.length, "question")}</Badge>}
      {needed.length > 0 && <Badge tone="simulated">needs {plural(needed.length, "stand-in")}</Badge>}
    </Row>
  );
}

const WATCHERS: Record<WatcherKind, string> = {
  listener: "Listener",
  repository: "Repository",
  tracking: "Tracking",
  stand_in: "Stand-in",
  workflow: "Workflow",
};

interface OverviewProps {
  model: ModelOverview;
  form: FormDigest;
  procedures: { data: readonly InspectedProcedure[] | undefined; error: Error | null };
  onLimits: (procedure: InspectedProcedure) => void;
}

export function Overview({ model, form, procedures, onLimits }: OverviewProps) {
  const procedureColumns: Column<InspectedProcedure>[] = [
    {
      id: "name",
      header: "Procedure",
      width: "45%",
      cell: (one) => <SourceLink at={one.location}>{procedureKey(one)}</SourceLink>,
    },
    { id: "verdict", header: "Check", cell: (one) => <Verdict procedure={one} /> },
    {
      id: "limits",
      header: "Touches",
      cell: (one) => (
        <Button variant="link" onClick={() => onLimits(one)}>
          {plural(one.limits.length, "Limit")}
        </Button>
      ),
    },
  ];
  return (
    <>
      <Facts
        items={[
          ["Model", <code key="model">{model.model}</code>],
          ["Extends", model.extends && <code>{model.extends}</code>],
          ["Declared in", <Places key="declared" places={model.sources} />],
          ["Form written in", <Places key="written" places={[form.source]} />],
          ["Form extended in", form.extensions.length > 0 && <Places places={form.extensions} />],
        ]}
      />
      {form.problems.length > 0 && (
        <Section title="Defects of this form" count={form.problems.length}>
          <ProblemList problems={form.problems} />
        </Section>
      )}
      <Section title="Procedures" count={procedures.data?.length}>
        <Loaded query={procedures}>
          {(rows) =>
            rows.length > 0 ? (
              <Table label="Procedures" columns={procedureColumns} rows={rows} />
            ) : (
              <p className="muted">None yet. Open the form and record one, or choose a button under Buttons.</p>
            )
          }
        </Loaded>
      </Section>
      {model.states.length > 0 && (
        <Section title="States">
          {model.states.map((state) => (
            <Stack key={state.field} gap={1}>
              <Row>
                <strong>{state.title}</strong>
                <SourceLink at={state.source} />
              </Row>
              <div className={styles.states}>
                {state.values.map(({ value, title, test }) => (
                  <div key={value}>
                    {title}
                    <code className={styles.code}>{test}</code>
                  </div>
                ))}
              </div>
            </Stack>
          ))}
        </Section>
      )}
      <Section title="Watchers" count={model.watchers.length}>
        {model.watchers.length === 0 && <p className="muted">The definitions show nothing that acts on a save.</p>}
        {model.watchers.map((watcher, index) => (
          <div key={index}>
            <Row wrap>
              <Badge tone={watcher.kind === "stand_in" ? "simulated" : "neutral"}>{WATCHERS[watcher.kind]}</Badge>
              <code className="grow">{watcher.name}</code>
              <SourceLink at={watcher.source} />
            </Row>
            <p className="muted">
              <Message text={watcher.note} />
            </p>
          </div>
        ))}
      </Section>
      <Section title="Ways in" count={model.ways_in.length}>
        {model.ways_in.length > 0 ? (
          <Table label="Ways in" columns={WAY_COLUMNS} rows={model.ways_in} />
        ) : (
          <p className="muted">No action-view opens this model, so a procedure reaches it only as another’s lines.</p>
        )}
      </Section>
    </>
  );
}
