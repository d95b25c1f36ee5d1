import { useQuery } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { ErrorBoundary } from "react-error-boundary";
import { Toaster } from "sonner";
import { Loaded } from "@/components";
import { Failure } from "./Failure";
import { Shell } from "./Shell";
import styles from "./Shell.module.css";
import { useTheme } from "./theme";
import { Welcome } from "./Welcome";
import { loadDesktop } from "./workspaces";

export function App() {
  const desktop = useQuery({ queryKey: ["desktop"], queryFn: loadDesktop });
  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <ErrorBoundary FallbackComponent={Failure}>
        <Loaded query={desktop}>
          {({ failure, recent }) =>
            failure ? <Welcome failure={failure} recent={recent} /> : <Shell recent={recent} />
          }
        </Loaded>
      </ErrorBoundary>
      <Toaster className={styles.toasts} theme={useTheme()} position="bottom-center" offset={16} closeButton />
    </Tooltip.Provider>
  );
}
