/** The top of the component tree. */

import { online } from "../api/changeFeed";
import { ErrorBoundary } from "../components/ErrorBoundary";
import { UndoReport } from "../components/UndoReport";
import { ItemPanel } from "../item/ItemPanel";
import { activePanel, currentUrl } from "../navigation/router";
import { useStore } from "../state/store";
import { CommandPalette } from "./CommandPalette";
import { EmbedderAdvice } from "./EmbedderAdvice";
import { NavigationRail } from "./NavigationRail";
import { Notices } from "./Notices";
import { Panels } from "./Panels";
import { routeForPath } from "./routes";

/** The whole workspace. */
export function App() {
  const url = useStore(currentUrl);
  const route = routeForPath(url.pathname);
  const panel = useStore(activePanel);
  const isOnline = useStore(online);
  return (
    <>
      <div className="app">
        <NavigationRail current={route} />
        <Panels active={panel} isWide={route.isWide ?? false}>
          <main className="column" tabIndex={-1}>
            <EmbedderAdvice />
            <ErrorBoundary resetKey={url}>{route.page ?? <ItemPanel />}</ErrorBoundary>
          </main>
        </Panels>
        <CommandPalette />
        <UndoReport />
        <Notices />
      </div>
      {!isOnline && (
        <p className="offline" role="alert">
          The server is away. What you type is kept here, and saved when it is back.
        </p>
      )}
    </>
  );
}
