import { ArrowLeft, ArrowRight, FolderOpen, Search, SunMoon, X } from "lucide-react";
import { Activity, useEffect, useRef, useState, type ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { ActionHost } from "@/actions/ActionHost";
import { setViewId } from "@/api/caller";
import { ConfirmationHost } from "@/components/Dialog";
import { SourceHost } from "@/components/Source";
import { runShortcut, useCommands } from "./commands";
import { WorkspaceCommands } from "./WorkspaceCommands";
import { Failure } from "./Failure";
import { navigate, retrace, useNavigation } from "./navigation";
import { Palette } from "./Palette";
import { Rail } from "./Rail";
import { SCREENS, screenShortcut } from "./screens";
import styles from "./Shell.module.css";
import { switchTheme } from "./theme";
import { TopBar } from "./TopBar";
import { closeWindow, openWorkspace } from "./workspaces";

/** Takes the focus each time that it is shown, so that Tab goes on from here and not from the rail. */
function Screen({ title, children }: { title: string; children: ReactNode }) {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, []);
  return (
    <main ref={main} tabIndex={-1} className={styles.screen} aria-label={title}>
      <h1 className="visually-hidden">{title}</h1>
      {children}
    </main>
  );
}

/** A screen that has been opened keeps its state while another is shown, but asks nothing of the workbench. */
function Screens() {
  const { screen: current, params } = useNavigation();
  useEffect(() => setViewId(current), [current]);
  return SCREENS.filter(({ id }) => id in params).map(({ id, title, View }) => (
    <Activity key={id} mode={id === current ? "visible" : "hidden"}>
      <Screen title={title}>
        <ErrorBoundary FallbackComponent={Failure} resetKeys={[params[id]]}>
          <View />
        </ErrorBoundary>
      </Screen>
    </Activity>
  ));
}

export function Shell({ recent }: { recent: string[] }) {
  const [paletteOpen, setPaletteOpen] = useState(false);

  useEffect(() => {
    addEventListener("keydown", runShortcut);
    return () => removeEventListener("keydown", runShortcut);
  }, []);
  useCommands(
    "Go to",
    SCREENS.map(({ id, title, question, icon }, index) => ({
      title,
      detail: question,
      icon,
      shortcut: screenShortcut(index),
      run: () => navigate(id),
    })),
  );
  useCommands("Window", [
    { title: "Open a folder…", icon: FolderOpen, shortcut: "Mod+O", run: () => openWorkspace("picked") },
    { title: "Back", icon: ArrowLeft, shortcut: "Alt+ArrowLeft", run: () => retrace("back") },
    { title: "Forward", icon: ArrowRight, shortcut: "Alt+ArrowRight", run: () => retrace("forward") },
    { title: "Switch theme", detail: "light or dark", icon: SunMoon, run: switchTheme },
    { title: "Show all commands", icon: Search, shortcut: "Mod+K", run: () => setPaletteOpen(true) },
    {
      title: "Close the window",
      detail: "unsaved edits are kept",
      icon: X,
      shortcut: "Mod+Q",
      overDialogs: true,
      run: closeWindow,
    },
  ]);

  return (
    <div className={styles.shell}>
      <Rail />
      <TopBar recent={recent} onPalette={() => setPaletteOpen(true)} />
      <Screens />
      <WorkspaceCommands />
      {paletteOpen && <Palette onClose={() => setPaletteOpen(false)} />}
      <ActionHost />
      <SourceHost />
      <ConfirmationHost />
    </div>
  );
}
