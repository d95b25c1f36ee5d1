import type { ReactNode } from "react";
import styles from "./Loaded.module.css";
import { sentence } from "./format";
import { Message } from "./Problems";
import { Notice, Spinner } from "./Status";

export function ErrorNotice({ error, title }: { error: Error | null | undefined; title?: string }) {
  if (!error) return null;
  return (
    <Notice tone="danger" title={title}>
      <span className={styles.message}>
        <Message text={sentence(error.message)} />
      </span>
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null };
  children: (data: Data) => ReactNode;
}

/** Draws a query's answer, its refusal, or a spinner if it takes long enough to notice. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.error) {
    return (
      <div className={styles.failed}>
        <ErrorNotice error={query.error} />
      </div>
    );
  }
  if (query.data !== undefined) return children(query.data);
  return (
    <div className={styles.loading} role="status">
      <Spinner /> Loading…
    </div>
  );
}
