import { useState } from "react";
import type { JsonValue, TenantReading } from "@/api";
import { Button, Chip, Row } from "@/components";
import styles from "./Playbooks.module.css";
import { text } from "./TypedField";

/** More are drawn only when asked for, since a task may have thousands. */
const FIRST_ITEMS = 200;

function isMap(value: JsonValue | undefined): value is Record<string, JsonValue> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Each value under its dotted path, as a playbook writes it. */
function flatten(value: JsonValue | undefined, path = ""): [string, JsonValue | undefined][] {
  if (!isMap(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key));
}

function Value({ value }: { value: JsonValue | undefined }) {
  const [showsAll, setShowsAll] = useState(false);
  if (!Array.isArray(value) || !value.some(isMap)) {
    return <>{Array.isArray(value) ? value.map(text).join(", ") : value === null ? "null" : text(value)}</>;
  }
  return (
    <>
      {value.slice(0, showsAll ? undefined : FIRST_ITEMS).map((item, index) => (
        <Row key={index} wrap gap={1} className={styles.item}>
          {flatten(item).map(([name, part]) => (
            <Chip key={name} name={name}>
              {text(part)}
            </Chip>
          ))}
        </Row>
      ))}
      {!showsAll && value.length > FIRST_ITEMS && (
        <Button variant="link" small onClick={() => setShowsAll(true)}>
          Show all {value.length} lines
        </Button>
      )}
    </>
  );
}

export function Arguments({ value, root }: { value: JsonValue | undefined; root?: string }) {
  return (
    <dl className={styles.arguments}>
      {flatten(value, root).map(([path, part]) => (
        <div key={path} data-list={Array.isArray(part) && part.some(isMap)}>
          <dt>{path}</dt>
          <dd>
            <Value value={part} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Where the tenant's understanding differs from what was sent. */
export function Misreadings({ reading }: { reading: TenantReading }) {
  return (
    <>
      {reading.ignored.length > 0 && (
        <p className={styles.remark} data-tone="warning">
          The tenant ignores {reading.ignored.join(", ")}.
        </p>
      )}
      {reading.defaulted.length > 0 && (
        <p className={styles.remark}>The tenant uses its default for {reading.defaulted.join(", ")}.</p>
      )}
    </>
  );
}
