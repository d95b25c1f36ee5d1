import clsx from "clsx";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import layout from "./Layout.module.css";
import { Badge, type Tone } from "./Status";
import styles from "./Tabs.module.css";

export interface Tab<Id extends string> {
  id: Id;
  label: string;
  count?: number;
  tone?: Tone;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly Tab<Id>[];
  value: Id;
  onChange: (id: Id) => void;
  actions?: ReactNode;
  padded?: boolean;
  /** The content of the chosen tab. */
  children: ReactNode;
}

/** Fills its place like a Pane, with tabs for a title. */
export function Tabs<Id extends string>({ label, tabs, value, onChange, actions, padded, children }: TabsProps<Id>) {
  return (
    <Radix.Root className={styles.tabs} value={value} onValueChange={(id) => onChange(id as Id)}>
      <div className={styles.bar}>
        <Radix.List className={styles.list} aria-label={label}>
          {tabs.map((tab) => (
            <Radix.Trigger key={tab.id} value={tab.id} className={styles.tab}>
              <span>{tab.label}</span>
              {!!tab.count && <Badge tone={tab.tone}>{tab.count}</Badge>}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions}
      </div>
      <Radix.Content key={value} value={value} className={clsx(layout.body, padded && layout.padded)}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
