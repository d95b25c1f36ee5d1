import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { useRead, type Location } from "@/api";
import { CodeView } from "@/editor/CodeView";
import { navigate } from "@/shell/navigation";
import { shortcutLabel } from "@/shell/shortcuts";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { baseName } from "./format";
import { Loaded } from "./Loaded";
import { Notice } from "./Status";

/** A file as it is on disk, read-only, with a place marked and in view. */
export function SourceView({ at, fill }: { at: Location; fill?: boolean }) {
  const file = useRead("files/read", { file: at.file }, { refreshOn: ["reloaded"] });
  if (file.data?.exists === false) return <Notice tone="warning">There is no file {at.file}.</Notice>;
  return (
    <Loaded query={file}>
      {({ text }) => (
        <CodeView file={at.file} text={text} at={at} firstLine={1} fill={fill} onDefinition={openSource} />
      )}
    </Loaded>
  );
}

/** The places that the viewer has been through. It shows the last. */
const useTrail = create<{ trail: Location[] }>(() => ({ trail: [] }));

/** Opens the application's own files in a viewer over the screen, and any other in the Skills editor. */
export function openSource(at: Location, from?: Location) {
  if (!/\.(xml|java|csv)$/i.test(at.file)) return navigate("skills", { file: at.file, at: { ...at } });
  useTrail.setState(({ trail }) => ({ trail: from && trail.length > 0 ? [...trail.slice(0, -1), from, at] : [at] }));
}

interface SourceLinkProps {
  at: Location;
  onOpen?: (place: Location) => void;
  /** By default, the file's name and the line. */
  children?: ReactNode;
}

export function SourceLink({ at, onOpen = openSource, children }: SourceLinkProps) {
  return (
    <Button
      variant="link"
      small={!children}
      title={`${at.file}:${at.line}:${at.column}`}
      onClick={(event) => {
        event.stopPropagation();
        onOpen(at);
      }}
    >
      {children ?? `${baseName(at.file)}:${at.line}`}
    </Button>
  );
}

export function SourceHost() {
  const { trail } = useTrail();
  const [at, earlier] = [trail.at(-1), trail.at(-2)];
  if (!at) return null;
  return (
    <Dialog
      wide
      title={baseName(at.file)}
      description={at.file}
      onClose={() => useTrail.setState({ trail: [] })}
      footer={
        <>
          <span className="muted small grow" style={{ alignSelf: "center" }}>
            {shortcutLabel("Mod")}+click a name to go to its definition.
          </span>
          {earlier && (
            <Button icon={ArrowLeft} onClick={() => useTrail.setState({ trail: trail.slice(0, -1) })}>
              Back to {baseName(earlier.file)}
            </Button>
          )}
        </>
      }
    >
      <SourceView at={at} />
    </Dialog>
  );
}
