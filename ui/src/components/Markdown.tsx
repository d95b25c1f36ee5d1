import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import styles from "./Markdown.module.css";

// A stranger's skill must not make the window fetch or open anything.
const INERT: Components = {
  a: ({ href, children }) => <u title={href}>{children}</u>,
  img: ({ alt }) => <span className="muted">[image: {alt}]</span>,
};

export function Markdown({ text }: { text: string }) {
  return (
    <div className={styles.prose}>
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={INERT}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
