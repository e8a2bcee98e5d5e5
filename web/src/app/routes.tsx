/** The pages of the workspace, with their paths. */

import {
  Activity,
  BookOpen,
  Bug,
  Files,
  Gavel,
  Inbox,
  LibraryBig,
  ListChecks,
  type LucideIcon,
  Network,
  Settings,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { FlowsPage } from "../flows/FlowsPage";
import { Graph } from "../graph/Graph";
import { INBOX_PATH, STALE_PATH } from "../knowledge/useInbox";
import { LIBRARY_PATH } from "../library/address";
import { LibraryPage } from "../library/LibraryPage";
import { ActivityPage } from "../pages/ActivityPage";
import { DecisionsPage } from "../pages/DecisionsPage";
import { DocsPage } from "../pages/DocsPage";
import { ErrorsPage } from "../pages/ErrorsPage";
import { InboxPage } from "../pages/InboxPage";
import { SettingsPage } from "../pages/SettingsPage";
import { StandardsPage } from "../pages/StandardsPage";

/** An entry of the navigation rail. */
export type Route = {
  path: string;
  name: string;
  icon: LucideIcon;
  /** What the middle panel shows in place of the open items. */
  page?: ReactNode;
  /** Whether the page needs the room of the list of items too. */
  isWide?: boolean;
};

const ITEMS_ROUTE: Route = { path: "/", name: "Items", icon: Files };
const INBOX_ROUTE: Route = { path: INBOX_PATH, name: "Inbox", icon: Inbox, page: <InboxPage /> };

/** The routes, in the order of the navigation rail. */
export const ROUTES: Route[] = [
  ITEMS_ROUTE,
  INBOX_ROUTE,
  { path: LIBRARY_PATH, name: "Library", icon: LibraryBig, page: <LibraryPage />, isWide: true },
  { path: "/graph", name: "Graph", icon: Network, page: <Graph /> },
  { path: "/decisions", name: "Decisions", icon: Gavel, page: <DecisionsPage /> },
  { path: "/errors", name: "Errors", icon: Bug, page: <ErrorsPage /> },
  { path: "/standards", name: "Standards", icon: ListChecks, page: <StandardsPage /> },
  { path: "/docs", name: "Docs", icon: BookOpen, page: <DocsPage /> },
  { path: "/flows", name: "Flows", icon: Workflow, page: <FlowsPage /> },
  { path: "/activity", name: "Activity", icon: Activity, page: <ActivityPage /> },
  { path: "/settings", name: "Settings", icon: Settings, page: <SettingsPage /> },
];

/** Return the route for a path. Any path that is not a page's, such as /item, belongs to the items. */
export function routeForPath(path: string): Route {
  if (path === STALE_PATH) return INBOX_ROUTE;
  return ROUTES.find((route) => route.path === path) ?? ITEMS_ROUTE;
}
