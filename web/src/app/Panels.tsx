/** The layout of the three panels, on wide screens and narrow ones. */

import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";
import { BrowsePanel } from "../browse/BrowsePanel";
import { ChatPanel } from "../chat/ChatPanel";
import { SegmentedControl } from "../components/SegmentedControl";
import { activePanel, type PanelName } from "../navigation/router";

const PANEL_LABELS = { browse: "Browse", focus: "Focus", chat: "Chat" };
const narrowScreen = matchMedia("(max-width: 900px)");

type PanelsProps = {
  /** The panel that a narrow screen shows. */
  active: PanelName;
  /** Whether the list of items folds away, to give the middle panel its room. */
  isWide: boolean;
  /** The content of the middle panel. */
  children: ReactNode;
};

/** The list of items, the middle panel and the chat: side by side, or one at a time on a narrow screen. */
export function Panels({ active, isWide, children }: PanelsProps) {
  const isNarrow = useSyncExternalStore(subscribeToScreenWidth, () => narrowScreen.matches);
  if (isNarrow) return <TabbedPanels active={active}>{children}</TabbedPanels>;
  return (
    <ResizablePanels active={active} isWide={isWide}>
      {children}
    </ResizablePanels>
  );
}

/** One panel, above a switch. The other two are only hidden, so they keep their state. */
function TabbedPanels({ active, children }: Omit<PanelsProps, "isWide">) {
  return (
    <>
      <div className="pane" hidden={active !== "browse"}>
        <BrowsePanel />
      </div>
      <div className="pane" hidden={active !== "focus"}>
        {children}
      </div>
      <div className="pane" hidden={active !== "chat"}>
        <ChatPanel />
      </div>
      <SegmentedControl
        label="Panel"
        value={active}
        options={PANEL_LABELS}
        onChange={(chosen) => activePanel.set(chosen)}
      />
    </>
  );
}

/** The panels side by side, at widths that outlast a reload. A collapsed one opens when it is made the active panel. */
function ResizablePanels({ active, isWide, children }: PanelsProps) {
  const layout = useDefaultLayout({ id: "lorewell.panels", storage: localStorage });
  const browsePanel = usePanelRef();
  const chatPanel = usePanelRef();
  const [isListFolded, setListFolded] = useState(false);

  useEffect(() => {
    function expandActivePanel() {
      if (activePanel.get() === "browse") browsePanel.current?.expand();
      if (activePanel.get() === "chat") chatPanel.current?.expand();
    }
    return activePanel.subscribe(expandActivePanel);
  }, [browsePanel, chatPanel]);

  useEffect(() => {
    if (!isWide || browsePanel.current?.isCollapsed()) return;
    browsePanel.current?.collapse();
    return () => browsePanel.current?.expand();
  }, [isWide, browsePanel]);

  // The widths on a wide page are not the user's choice, so they are not saved.
  const saveLayout = isWide ? undefined : layout.onLayoutChanged;
  return (
    <Group defaultLayout={layout.defaultLayout} onLayoutChanged={saveLayout}>
      <Panel
        id="browse"
        panelRef={browsePanel}
        defaultSize="22%"
        minSize={230}
        collapsible
        onResize={(size) => setListFolded(size.inPixels === 0)}
      >
        <div className="column" inert={isListFolded && active !== "browse"}>
          <BrowsePanel />
        </div>
      </Panel>
      <Separator className="separator" aria-label="Resize the list" />
      <Panel id="focus" minSize={380}>
        {children}
      </Panel>
      <Separator className="separator" aria-label="Resize the chat" />
      <Panel id="chat" panelRef={chatPanel} defaultSize="26%" minSize={260} collapsible>
        <ChatPanel />
      </Panel>
    </Group>
  );
}

/** Call a listener whenever the screen turns narrow or wide, and return a function that stops this. */
function subscribeToScreenWidth(listener: () => void) {
  narrowScreen.addEventListener("change", listener);
  return () => narrowScreen.removeEventListener("change", listener);
}
