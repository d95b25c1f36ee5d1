import { ChevronDown, Coffee, Folder, FolderOpen, Inbox, Search } from "lucide-react";
import { useRead } from "@/api";
import { baseName, Button, Menu, MenuHeading, MenuItem, MenuSeparator, plural } from "@/components";
import { useInboxCount } from "@/screens/inbox/useInboxCount";
import { ActingAs } from "./ActingAs";
import { navigate } from "./navigation";
import { ReloadState } from "./ReloadState";
import styles from "./Shell.module.css";
import { shortcutLabel } from "./shortcuts";
import { openWorkspace } from "./workspaces";

function WorkspaceMenu({ name, root, recent }: { name: string; root: string; recent: string[] }) {
  const others = recent.filter((folder) => folder !== root);
  const trigger = (
    <Button variant="ghost" className={styles.workspace} title={root}>
      <span className="truncate">{name}</span>
      <ChevronDown className="muted" aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={FolderOpen} onSelect={() => openWorkspace("picked")}>
        <span className="grow">Open a folder…</span>
        <kbd>{shortcutLabel("Mod+O")}</kbd>
      </MenuItem>
      <MenuItem icon={Coffee} onSelect={() => openWorkspace("sample")}>
        Open the sample
      </MenuItem>
      {others.length > 0 && (
        <>
          <MenuSeparator />
          <MenuHeading>Recent workspaces</MenuHeading>
        </>
      )}
      {others.map((folder) => (
        <MenuItem key={folder} icon={Folder} onSelect={() => openWorkspace({ folder })}>
          <span>{baseName(folder)}</span>
          <span className="truncate muted small">{folder}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}

function InboxCount() {
  const waiting = useInboxCount();
  const label = `${plural(waiting ?? 0, "card")} waiting`;
  return (
    <Button variant="ghost" icon={Inbox} aria-label={label} title={label} onClick={() => navigate("inbox")}>
      {waiting !== undefined && <span className={waiting ? styles.cue : undefined}>{waiting}</span>}
    </Button>
  );
}

export function TopBar({ recent, onPalette }: { recent: string[]; onPalette: () => void }) {
  const { data: status } = useRead(
    "workspace/status",
    {},
    { keepPrevious: true, refreshOn: ["reloaded", "watch_failed"] },
  );
  return (
    <header className={styles.topBar}>
      {status && (
        <>
          <WorkspaceMenu name={status.name} root={status.root} recent={recent} />
          <ReloadState status={status} />
          <Button variant="ghost" icon={Search} title="Commands" className={styles.commands} onClick={onPalette}>
            <span>Commands</span>
            <kbd>{shortcutLabel("Mod+K")}</kbd>
          </Button>
          <ActingAs users={status.users} agents={status.agents} />
          <InboxCount />
        </>
      )}
    </header>
  );
}
