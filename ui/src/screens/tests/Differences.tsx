import type { TestDifference } from "@/api";
import { Message, sentence, SourceLink, Table } from "@/components";
import styles from "./Tests.module.css";

const MAX_ITEMS = 12;

function shown(value: unknown, nested = false): string {
  if (value === null || value === undefined) return "nothing";
  if (typeof value === "string") return value === "" || value !== value.trim() ? `“${value}”` : value;
  if (typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, inner]) => !nested || (inner !== null && typeof inner !== "object"));
  const parts = entries.map(([key, inner]) => (Array.isArray(value) ? "" : `${key}: `) + shown(inner, true));
  if (parts.length === 0) return "none";
  const listed = [...parts.slice(0, MAX_ITEMS), ...(parts.length > MAX_ITEMS ? ["…"] : [])];
  return nested ? `{ ${listed.join(", ")} }` : listed.join("\n");
}

interface DifferencesProps {
  differences: TestDifference[];
  /** Links each to its line, for a test that is in a file. */
  linked?: boolean;
}

export function Differences({ differences, linked }: DifferencesProps) {
  return (
    <Table
      label="Differences"
      rows={differences}
      columns={[
        {
          id: "path",
          header: "Field",
          width: "34%",
          cell: ({ path, location }) =>
            linked ? (
              <SourceLink at={location}>
                <code>{path}</code>
              </SourceLink>
            ) : (
              <code>{path}</code>
            ),
        },
        {
          id: "expected",
          header: "Expected",
          width: "30%",
          cell: ({ expected }) => <code className={styles.value}>{shown(expected)}</code>,
        },
        {
          id: "actual",
          header: "Actual",
          cell: ({ actual, reason }) => (
            <>
              {(actual !== null || !reason) && (
                <code className={styles.value} data-tone="danger">
                  {shown(actual)}
                </code>
              )}
              {reason && (
                <p className="muted small">
                  <Message text={sentence(reason)} />
                </p>
              )}
            </>
          ),
        },
      ]}
    />
  );
}
