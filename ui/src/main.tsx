import "./styles/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { receiveEvents } from "./api/events";
import { queryClient, refreshQueriesOnEvents } from "./api/hooks";
import { actOnce } from "./shell/actOnce";
import { App } from "./shell/App";
import { followPreferredTheme } from "./shell/theme";

actOnce();
followPreferredTheme();
refreshQueriesOnEvents();
await receiveEvents();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
