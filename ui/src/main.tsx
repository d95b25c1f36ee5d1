import "./styles/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { listen } from "@tauri-apps/api/event";
import { createRoot } from "react-dom/client";
import { receiveEvents } from "./api/events";
import { queryClient, refreshQueriesOnEvents } from "./api/hooks";
import { actOnce } from "./shell/actOnce";
import { App } from "./shell/App";
import { followPreferredTheme } from "./shell/theme";
import { closeWindow } from "./shell/workspaces";

actOnce();
followPreferredTheme();
refreshQueriesOnEvents();
await Promise.all([receiveEvents(), listen("closing", closeWindow)]);

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
