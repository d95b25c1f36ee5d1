import { CircleCheck, CircleX, Info, LoaderCircle, TriangleAlert, VenetianMask, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Status.module.css";

/** `simulated` marks stand-ins, skipped steps and whatever else is not the real thing. */
export type Tone = "neutral" | "success" | "warning" | "danger" | "info" | "simulated";

const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleX,
  info: Info,
  simulated: VenetianMask,
};

/** Give it a `label` unless the text beside it says the same. */
export function ToneIcon({ tone, label }: { tone: Tone; label?: string }) {
  const Icon = TONE_ICONS[tone];
  return <Icon data-tone={tone} className={styles.icon} aria-label={label} aria-hidden={!label} />;
}

export function Spinner() {
  return <LoaderCircle className={styles.spinner} aria-hidden />;
}

export function Badge({ tone = "neutral", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={styles.badge} data-tone={tone} title={title}>
      {children}
    </span>
  );
}

/** A `name: value` pair, kept together. */
export function Chip({ name, children }: { name: string; children: ReactNode }) {
  return (
    <span className={styles.chip}>
      <span className="muted">{name}:</span> {children}
    </span>
  );
}

interface NoticeProps {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  /** Spans its pane from edge to edge. */
  banner?: boolean;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, actions, banner, children }: NoticeProps) {
  return (
    <div className={styles.notice} data-tone={tone} data-banner={banner} role={tone === "danger" ? "alert" : "status"}>
      <ToneIcon tone={tone} />
      <div className={styles.noticeText}>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
    </div>
  );
}

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps) {
  return (
    <div className={styles.empty}>
      {Icon && <Icon aria-hidden />}
      <h3>{title}</h3>
      {children && <div className="muted">{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** Without a `value` (0 to 1), it only shows that work is going on. */
export function Progress({ label, value }: { label: string; value?: number }) {
  return <progress className={styles.progress} aria-label={label} value={value} />;
}
