import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";
import { token } from "./api";
import { Browse } from "./browse/Browse";
import { Chat } from "./chat/Chat";
import { Focus } from "./focus/Focus";
import { Graph } from "./graph/Graph";
import { online } from "./live";
import { Notices } from "./notices";
import { Palette } from "./Palette";
import { Activity } from "./pages/Activity";
import { Flows } from "./pages/Flows";
import { Decisions, Docs, Errors, Standards } from "./pages/Knowledge";
import { Settings } from "./pages/Settings";
import { Stale } from "./pages/Stale";
import { PLACES } from "./places";
import { Link, pane, route } from "./router";
import { useShared } from "./stored";
import { Choice, Empty, Field } from "./ui";

const PAGES: Record<string, ReactNode> = {
  "/graph": <Graph />,
  "/decisions": <Decisions />,
  "/errors": <Errors />,
  "/standards": <Standards />,
  "/docs": <Docs />,
  "/stale": <Stale />,
  "/flows": <Flows />,
  "/activity": <Activity />,
  "/settings": <Settings />,
};

const narrow = matchMedia("(max-width: 900px)");

function onResize(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

export function App() {
  const path = useShared(route).pathname;
  const isNarrow = useSyncExternalStore(onResize, () => narrow.matches);
  const shown = useShared(pane);
  const isOnline = useShared(online);
  const layout = useDefaultLayout({ id: "lorewell.panels", storage: localStorage });
  const [browse, chat] = [usePanelRef(), usePanelRef()];
  useEffect(() => pane.subscribe(() => ({ browse, chat, focus: null })[pane.get()]?.current?.expand()), [browse, chat]);
  if (!useShared(token)) return <SignIn />;
  const middle = (
    <main className="column" tabIndex={-1}>
      {PAGES[path] ?? <Focus />}
    </main>
  );
  return (
    <div className="app">
      <nav className="rail" aria-label="Pages">
        {PLACES.map(({ path: to, name, icon: Icon }) => (
          <Link
            key={to}
            to={to}
            className="icon"
            aria-label={name}
            title={name}
            aria-current={to === (path in PAGES ? path : "/") ? "page" : undefined}
          >
            <Icon size={18} aria-hidden />
          </Link>
        ))}
      </nav>
      {isNarrow ? (
        <>
          <div className="pane" hidden={shown !== "browse"}>
            <Browse />
          </div>
          <div className="pane" hidden={shown !== "focus"}>
            {middle}
          </div>
          <div className="pane" hidden={shown !== "chat"}>
            <Chat />
          </div>
          <Choice
            label="Panel"
            value={shown}
            options={{ browse: "Browse", focus: "Focus", chat: "Chat" }}
            onChange={(chosen) => pane.set(chosen)}
          />
        </>
      ) : (
        <Group defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
          <Panel id="browse" panelRef={browse} defaultSize="22%" minSize={230} collapsible>
            <Browse />
          </Panel>
          <Separator className="separator" aria-label="Resize the list" />
          <Panel id="focus" minSize={380}>
            {middle}
          </Panel>
          <Separator className="separator" aria-label="Resize the chat" />
          <Panel id="chat" panelRef={chat} defaultSize="26%" minSize={260} collapsible>
            <Chat />
          </Panel>
        </Group>
      )}
      {!isOnline && (
        <p className="offline" role="alert">
          The server is away. What you type is kept here, and saved when it is back.
        </p>
      )}
      <Palette />
      <Notices />
    </div>
  );
}

function SignIn() {
  return (
    <main className="column">
      <Empty title="Lorewell needs your token">
        <p>
          Paste your account's token, or the link that <code>lorewell serve</code> printed.
        </p>
        <Field
          type="password"
          aria-label="Link or token"
          value=""
          onSave={(text) => token.set(tokenIn(text) ?? text.trim())}
        />
      </Empty>
    </main>
  );
}

export function tokenIn(link: string) {
  return new URLSearchParams(link.split("#")[1]).get("token");
}
