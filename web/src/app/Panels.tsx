/** The layout of the three panels, on wide screens and narrow ones. */

import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";
import { BrowsePanel } from "../browse/BrowsePanel";
import { ChatPanel } from "../chat/ChatPanel";
import { SegmentedControl } from "../components/SegmentedControl";
import { activePanel, narrowScreen, type PanelName } from "../navigation/router";

const PANEL_LABELS = { browse: "Browse", focus: "Focus", chat: "Chat" };

type PanelsProps = {
  /** The panel that a narrow screen shows. */
  active: PanelName;
  /** Whether the list of items folds away, to give the middle panel its room. */
  isWide: boolean;
  /** The content of the middle panel. */
  children: ReactNode;
};

/**
 * The list of items, the middle panel and the chat: side by side, or one at a time on a narrow screen.
 *
 * Both layouts have the same elements, so nothing is lost when a window is resized or a phone is turned. On a narrow
 * screen the style sheet stacks the panels and hides two. On a wide one their widths outlast a reload, and a collapsed
 * one opens when it is made the active panel.
 */
export function Panels({ active, isWide, children }: PanelsProps) {
  const isNarrow = useSyncExternalStore(subscribeToScreenWidth, () => narrowScreen.matches);
  const layout = useDefaultLayout({ id: "lorewell.panels", storage: localStorage });
  const browsePanel = usePanelRef();
  const chatPanel = usePanelRef();
  const [isListFolded, setListFolded] = useState(false);
  const foldsList = isWide && !isNarrow;

  useEffect(() => {
    function expandActivePanel() {
      if (narrowScreen.matches) return;
      if (activePanel.get() === "browse") browsePanel.current?.expand();
      if (activePanel.get() === "chat") chatPanel.current?.expand();
    }
    return activePanel.subscribe(expandActivePanel);
  }, [browsePanel, chatPanel]);

  useEffect(() => {
    if (!foldsList || browsePanel.current?.isCollapsed()) return;
    browsePanel.current?.collapse();
    return () => browsePanel.current?.expand();
  }, [foldsList, browsePanel]);

  // The widths on a wide page or a narrow screen are not the user's choice, so they are not saved.
  const saveLayout = isWide || isNarrow ? undefined : layout.onLayoutChanged;
  const minSize = (pixels: number) => (isNarrow ? 0 : pixels);
  return (
    <>
      <Group
        className="panels"
        data-active={active}
        disabled={isNarrow}
        defaultLayout={layout.defaultLayout}
        onLayoutChanged={saveLayout}
      >
        <Panel
          id="browse"
          panelRef={browsePanel}
          defaultSize="22%"
          minSize={minSize(230)}
          collapsible
          onResize={(size) => setListFolded(size.inPixels === 0)}
        >
          <div className="column" inert={isListFolded && active !== "browse"}>
            <BrowsePanel />
          </div>
        </Panel>
        <Separator className="separator" aria-label="Resize the list" />
        <Panel id="focus" minSize={minSize(380)}>
          {children}
        </Panel>
        <Separator className="separator" aria-label="Resize the chat" />
        <Panel id="chat" panelRef={chatPanel} defaultSize="26%" minSize={minSize(260)} collapsible>
          <ChatPanel />
        </Panel>
      </Group>
      {isNarrow && (
        <SegmentedControl
          label="Panel"
          value={active}
          options={PANEL_LABELS}
          onChange={(chosen) => activePanel.set(chosen)}
        />
      )}
    </>
  );
}

/** Call a listener whenever the screen turns narrow or wide, and return a function that stops this. */
function subscribeToScreenWidth(listener: () => void) {
  narrowScreen.addEventListener("change", listener);
  return () => narrowScreen.removeEventListener("change", listener);
}
