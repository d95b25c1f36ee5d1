import { useRead, type VerificationSummary } from "@/api";
import { Badge, formatInstant, plural, Section, simpleName, Table } from "@/components";
import styles from "./Servers.module.css";

export function recordOf({ model, record }: VerificationSummary): string {
  return record === null ? `a new ${simpleName(model)}` : `${simpleName(model)} #${record}`;
}

interface PastVerificationsProps {
  server: string;
  selected: string | undefined;
  onSelect: (verification: string) => void;
}

export function PastVerifications({ server, selected, onSelect }: PastVerificationsProps) {
  const all = useRead("verify/list", {}, { refreshOn: ["activity_logged"] }).data?.verifications ?? [];
  const past = all.filter((each) => each.server === server);
  if (past.length === 0) return null;
  return (
    <Section title="Verifications" count={past.length}>
      <div className={styles.framed}>
        <Table
          label="Verifications"
          rows={past}
          rowKey={({ id }) => id}
          selected={selected}
          onSelect={({ id }) => onSelect(id)}
          columns={[
            { id: "title", header: "Procedure", cell: ({ title }) => title },
            { id: "record", header: "On", cell: recordOf },
            { id: "user", header: "As", cell: ({ user }) => user },
            { id: "at", header: "When", cell: ({ at }) => formatInstant(at) },
            { id: "verdict", header: "Verdict", cell: (each) => <Verdict {...each} /> },
          ]}
        />
      </div>
    </Section>
  );
}

function Verdict({ verdict, differences }: VerificationSummary) {
  if (verdict === "agrees") return <Badge tone="success">agrees</Badge>;
  if (verdict === "unknown") return <Badge tone="warning">unknown</Badge>;
  return <Badge tone="danger">{plural(differences, "difference")}</Badge>;
}
