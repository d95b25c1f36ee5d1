import type { ReactNode } from "react";
import styles from "./Overlay.module.css";

/** What else a step touches, for the dialog that asks about it. Items that are false are left out. */
export function Consequences({ items }: { items: ReactNode[] }) {
  return <ul className={styles.consequences}>{items.map((item, index) => item && <li key={index}>{item}</li>)}</ul>;
}
