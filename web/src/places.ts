import {
  Activity,
  BookOpen,
  Bug,
  Files,
  Gavel,
  Hourglass,
  ListChecks,
  Network,
  Settings,
  Workflow,
} from "lucide-react";

/** The pages, in the order of the navigation rail. */
export const PLACES = [
  { path: "/", name: "Items", icon: Files },
  { path: "/graph", name: "Graph", icon: Network },
  { path: "/decisions", name: "Decisions", icon: Gavel },
  { path: "/errors", name: "Errors", icon: Bug },
  { path: "/standards", name: "Standards", icon: ListChecks },
  { path: "/docs", name: "Docs", icon: BookOpen },
  { path: "/stale", name: "Stale", icon: Hourglass },
  { path: "/flows", name: "Flows", icon: Workflow },
  { path: "/activity", name: "Activity", icon: Activity },
  { path: "/settings", name: "Settings", icon: Settings },
];
