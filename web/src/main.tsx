import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App, tokenIn } from "./App";
import { queries, token } from "./api";
import { Draft } from "./focus/drafts";
import { follow } from "./live";
import "./styles/base.css";
import "./styles/panels.css";
import "./styles/text.css";
import "./styles/pages.css";

function takeToken() {
  const given = tokenIn(location.href);
  if (!given) return;
  token.set(given);
  history.replaceState(null, "", location.pathname + location.search);
}

takeToken();
addEventListener("hashchange", takeToken);
void follow();
Draft.resume();
createRoot(document.getElementById("app") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
