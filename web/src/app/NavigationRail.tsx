/** The strip of icons at the edge of the window. */

import { PanelLeft, PanelRight } from "lucide-react";
import { useEffect, useRef } from "react";
import { AccountButton } from "../account/AccountButton";
import { IconButton } from "../components/Button";
import { INBOX_PATH, useInbox } from "../knowledge/useInbox";
import { Link } from "../navigation/Link";
import { useStore } from "../state/store";
import { ROUTES, type Route } from "./routes";
import { SIDE_PANELS, togglePanel } from "./sidePanels";

const LARGEST_COUNT = 99;

type NavigationRailProps = { current: Route };

/** A link to each page, with the current one marked, the buttons that fold the side panels, and the user's account. */
export function NavigationRail({ current }: NavigationRailProps) {
  const { count } = useInbox();
  const isListFolded = useStore(SIDE_PANELS.browse.isFolded);
  const isChatFolded = useStore(SIDE_PANELS.chat.isFolded);
  const rail = useRef<HTMLElement>(null);
  // On a phone, the rail scrolls sideways.
  useEffect(() => {
    const link = rail.current?.querySelector<HTMLElement>("[aria-current]");
    if (link) rail.current?.scrollTo(link.offsetLeft + (link.offsetWidth - innerWidth) / 2, 0);
  }, [current]);
  return (
    <nav ref={rail} className="rail" aria-label="Pages">
      {ROUTES.map((route) => (
        <RailLink
          key={route.path}
          route={route}
          isCurrent={route === current}
          count={route.path === INBOX_PATH ? count : 0}
        />
      ))}
      <div className="rail-folds">
        <IconButton
          icon={PanelLeft}
          label={isListFolded ? "Show the list" : "Hide the list"}
          onClick={() => togglePanel("browse")}
        />
        <IconButton
          icon={PanelRight}
          label={isChatFolded ? "Show the chat" : "Hide the chat"}
          onClick={() => togglePanel("chat")}
        />
      </div>
      <AccountButton />
    </nav>
  );
}

type RailLinkProps = { route: Route; isCurrent: boolean; count: number };

/** A page's icon and, on a narrow screen, its name, with the number of things that wait there, if any do. */
function RailLink({ route, isCurrent, count }: RailLinkProps) {
  const { path, name, icon: Icon } = route;
  const shownCount = count > LARGEST_COUNT ? `${LARGEST_COUNT}+` : String(count);
  const label = count > 0 ? `${name}, ${shownCount} waiting` : name;
  return (
    <Link to={path} className="icon" aria-label={label} title={label} aria-current={isCurrent ? "page" : undefined}>
      <Icon size={18} aria-hidden />
      <span className="rail-label">{name}</span> {count > 0 && <span className="waiting">{shownCount}</span>}
    </Link>
  );
}
