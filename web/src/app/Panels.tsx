/** The layout of the three panels, on wide screens and narrow ones. */

import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { BrowsePanel } from "../browse/BrowsePanel";
import { ChatPanel } from "../chat/ChatPanel";
import { SegmentedControl } from "../components/SegmentedControl";
import { activePanel, narrowScreen, type PanelName } from "../navigation/router";
import { useStore } from "../state/store";
import { SIDE_PANELS } from "./sidePanels";

const { browse, chat } = SIDE_PANELS;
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
  const isListFolded = useStore(browse.isFolded);
  const isChatFolded = useStore(chat.isFolded);
  const foldsList = isWide && !isNarrow;

  useEffect(() => {
    function expandActivePanel() {
      if (narrowScreen.matches) return;
      if (activePanel.get() === "browse") browse.handle.current?.expand();
      if (activePanel.get() === "chat") chat.handle.current?.expand();
    }
    return activePanel.subscribe(expandActivePanel);
  }, []);

  useEffect(() => {
    if (!foldsList || browse.handle.current?.isCollapsed()) return;
    browse.handle.current?.collapse();
    return () => browse.handle.current?.expand();
  }, [foldsList]);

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
          panelRef={browse.handle}
          defaultSize="22%"
          minSize={minSize(230)}
          collapsible
          onResize={(size) => browse.isFolded.set(size.inPixels === 0)}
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
        <Panel
          id="chat"
          panelRef={chat.handle}
          defaultSize="26%"
          minSize={minSize(260)}
          collapsible
          onResize={(size) => chat.isFolded.set(size.inPixels === 0)}
        >
          <div className="column" inert={isChatFolded && active !== "chat"}>
            <ChatPanel />
          </div>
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
