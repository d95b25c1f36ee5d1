import { useAction, useRead, type StationOutline, type TenantFault, type TenantTool } from "@/api";
import {
  Badge,
  formatInstant,
  Loaded,
  Notice,
  Row,
  Section,
  Select,
  Stack,
  Table,
  Tile,
  VirtualList,
} from "@/components";
import { Arguments, Misreadings } from "./Arguments";
import styles from "./Playbooks.module.css";

const FAULTS = { answers: null, fails: { fail: "the tenant was made to fail" }, "times out": "timeout" } as const;

function behaviour(fault: TenantFault | undefined): string {
  if (fault === undefined) return "answers";
  if (fault === "timeout") return "times out";
  return "fail" in fault ? "fails" : "gives another reply";
}

function Behaviour({ tool, fault }: { tool: TenantTool; fault: TenantFault | undefined }) {
  const setFault = useAction("tenant/set_fault");
  const current = behaviour(fault);
  return (
    <Select
      aria-label={`Behaviour of ${tool.name}`}
      value={current}
      options={[...new Set([...Object.keys(FAULTS), current])].map((name) => ({ value: name, label: name }))}
      onChange={(name) => setFault.mutate({ tool: tool.name, fault: FAULTS[name as keyof typeof FAULTS] })}
    />
  );
}

export function Tenant({ station }: { station: StationOutline }) {
  const tenant = useRead("tenant/read", {}, { keepPrevious: true });
  return (
    <Loaded query={tenant}>
      {({ faults, requests }) => (
        <Stack gap={5} className={styles.page}>
          <Notice tone="simulated" title="This tenant is local">
            It checks each request against the OpenAPI document, keeps it, and answers as <code>station.yaml</code>{" "}
            says. Nothing leaves this machine.
          </Notice>
          <Section title="Tools" count={station.tools.length}>
            <Table
              label="Tools"
              rows={station.tools}
              empty="There is none. Name the tenant's OpenAPI document in station.yaml."
              columns={[
                { id: "name", header: "Tool", cell: (tool) => <code>{tool.name}</code> },
                { id: "route", header: "Route", cell: (tool) => <code className="muted">{tool.route}</code> },
                { id: "risk", header: "Risk", cell: (tool) => tool.risk },
                { id: "reversal", header: "Cancelled by", cell: (tool) => <code>{tool.reversal}</code> },
                {
                  id: "behaviour",
                  header: "Behaviour",
                  width: 150,
                  cell: (tool) => <Behaviour tool={tool} fault={faults[tool.name]} />,
                },
              ]}
            />
          </Section>
          <Section title="What it understood" count={requests.length}>
            {requests.length === 0 && <p className="muted">Submit a room, and its requests appear here.</p>}
            <VirtualList label="Requests" items={requests} rowHeight={130}>
              {(request) => (
                <Tile className={styles.call}>
                  <Stack>
                    <Row>
                      <code className="grow">{request.route}</code>
                      <Badge>{request.key}</Badge>
                      <span className="muted small">{formatInstant(request.at)}</span>
                    </Row>
                    <Arguments value={request.understood} />
                    <Misreadings reading={request} />
                  </Stack>
                </Tile>
              )}
            </VirtualList>
          </Section>
        </Stack>
      )}
    </Loaded>
  );
}
