/** Starting the workspace, once someone has signed in. */

import { QueryClientProvider } from "@tanstack/react-query";
import type { Root } from "react-dom/client";
import { queryClient } from "../api/cache";
import { followChangeFeed } from "../api/changeFeed";
import { ErrorBoundary } from "../components/ErrorBoundary";
import { resumeDrafts } from "../item/drafts";
import { App } from "./App";

/** Start the background work, and render the app. */
export function startWorkspace(root: Root) {
  followChangeFeed();
  resumeDrafts();
  root.render(
    <QueryClientProvider client={queryClient}>
      <ErrorBoundary>
        <App />
      </ErrorBoundary>
    </QueryClientProvider>,
  );
}
