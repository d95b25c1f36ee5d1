import clsx from "clsx";
import { Children, Fragment, isValidElement, useState, type HTMLAttributes, type ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import styles from "./Layout.module.css";

interface SplitProps {
  /** The sizes that the user drags are remembered under this name. */
  id: string;
  /** Each child's starting size in pixels, in a window of the usual size or more; `null` takes what is left. */
  sizes: (number | null)[];
  vertical?: boolean;
  children: ReactNode;
}

const USUAL = { width: 1280, height: 800 };

/** Resizable panes. A child that is `false` or `null` is left out, with its size. */
export function Split({ id, sizes, vertical = false, children }: SplitProps) {
  const panes: { id: string; size: number | undefined; content: ReactNode }[] = [];
  Children.forEach(children, (content, index) => {
    if (isValidElement(content)) panes.push({ id: `${id}-${index}`, size: sizes[index] ?? undefined, content });
  });
  const [scale] = useState(() => Math.min(1, vertical ? innerHeight / USUAL.height : innerWidth / USUAL.width));
  const layout = useDefaultLayout({ id, panelIds: panes.map((pane) => pane.id), onlySaveAfterUserInteractions: true });
  return (
    <Group
      className={styles.split}
      orientation={vertical ? "vertical" : "horizontal"}
      defaultLayout={layout.defaultLayout}
      onLayoutChanged={layout.onLayoutChanged}
    >
      {panes.map((pane, index) => (
        <Fragment key={pane.id}>
          {index > 0 && <Separator className={styles.separator} aria-label="Resize panes" />}
          <Panel
            id={pane.id}
            className={styles.panel}
            defaultSize={pane.size && pane.size * scale}
            minSize={vertical ? 76 : 205}
          >
            {pane.content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

interface PaneProps {
  title?: ReactNode;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  /** A second row under the title, for a search box or filters. */
  toolbar?: ReactNode;
  footer?: ReactNode;
  /** For side bars. */
  sunken?: boolean;
  /** For prose and forms. Leave it off around a List, Tree, Table, Tabs or editor, which fill the pane. */
  padded?: boolean;
  children: ReactNode;
}

/** A titled region whose body scrolls. A screen is one Pane, or a Split of them. */
export function Pane({ title, actions, toolbar, footer, sunken, padded, children }: PaneProps) {
  return (
    <section className={clsx(styles.pane, sunken && styles.sunken)}>
      {(title || actions) && (
        <header className={styles.header}>
          {title && <h2 className={styles.title}>{title}</h2>}
          {actions}
        </header>
      )}
      {toolbar && <div className={styles.toolbar}>{toolbar}</div>}
      <div className={clsx(styles.body, padded && styles.padded)}>{children}</div>
      {footer && <footer className={styles.footer}>{footer}</footer>}
    </section>
  );
}

interface SectionProps {
  title: ReactNode;
  count?: number;
  actions?: ReactNode;
  children: ReactNode;
}

/** A headed group inside a padded Pane. */
export function Section({ title, count, actions, children }: SectionProps) {
  return (
    <section className={styles.section}>
      <header>
        <h3>{title}</h3>
        {count !== undefined && <span className="muted small">{count}</span>}
        <span className={styles.rule} />
        {actions}
      </header>
      {children}
    </section>
  );
}

interface FlowProps extends HTMLAttributes<HTMLDivElement> {
  /** A step of the spacing scale: 4, 8, 12, 16 or 24 pixels. */
  gap?: 1 | 2 | 3 | 4 | 5;
}

export function Stack({ gap = 2, className, style, ...rest }: FlowProps) {
  return <div className={clsx(styles.stack, className)} style={{ gap: `var(--space-${gap})`, ...style }} {...rest} />;
}

export function Row({ gap = 2, wrap, className, style, ...rest }: FlowProps & { wrap?: boolean }) {
  const classes = clsx(styles.row, wrap && styles.wrap, className);
  return <div className={classes} style={{ gap: `var(--space-${gap})`, ...style }} {...rest} />;
}

/** A bordered box for one thing among several. */
export function Tile({ className, ...rest }: HTMLAttributes<HTMLDivElement>) {
  return <div className={clsx(styles.tile, className)} {...rest} />;
}

/** Labelled values in two columns. Those that are empty are left out. */
export function Facts({ items }: { items: [label: string, value: ReactNode][] }) {
  return (
    <dl className={styles.facts}>
      {items
        .filter(([, value]) => value != null && value !== false && value !== "")
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
