import { Folder, FolderOpen } from "lucide-react";
import { Button, Message, Notice, Row, Section, sentence, Stack } from "@/components";
import { Logo } from "./Logo";
import styles from "./Shell.module.css";
import { openWorkspace } from "./workspaces";

/** Shown in place of the screens when no workspace could be opened. */
export function Welcome({ failure, recent }: { failure: string; recent: string[] }) {
  return (
    <main className={styles.welcome}>
      <Stack gap={4}>
        <Row>
          <Logo size={32} />
          <h1>Greenroom</h1>
        </Row>
        <Notice tone="danger" title="The workspace could not be opened">
          <Message text={sentence(failure)} />
        </Notice>
        <p className="muted">A workspace is a folder of skills, or an Axelor checkout as it is.</p>
        <Row>
          <Button variant="primary" icon={FolderOpen} onClick={() => openWorkspace("picked")}>
            Open a folder…
          </Button>
          <Button onClick={() => openWorkspace("sample")}>Open the sample</Button>
        </Row>
        {recent.length > 0 && (
          <Section title="Recent workspaces">
            {recent.map((folder) => (
              <Button key={folder} variant="link" icon={Folder} onClick={() => openWorkspace({ folder })}>
                {folder}
              </Button>
            ))}
          </Section>
        )}
      </Stack>
    </main>
  );
}
