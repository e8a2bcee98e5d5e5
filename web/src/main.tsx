/** The workspace's entry point: it signs in, starts the background work and renders the app. */

import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/cache";
import { followChangeFeed } from "./api/changeFeed";
import { takeTokenFromAddress } from "./api/token";
import { App } from "./app/App";
import { Draft } from "./item/drafts";
import "./styles/index.css";

takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);
followChangeFeed();
Draft.resumeAll();

const root = createRoot(document.getElementById("app") as HTMLElement);
root.render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
