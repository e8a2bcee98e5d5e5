/** What the list's filters are called. */

import { Calendar, File, Folder, Hash, type LucideIcon, Tag } from "lucide-react";
import { BARE_TAG_KEY, type Filter } from "./address";

/** The name of each duration that the list offers. */
export const PERIODS = new Map([
  ["P1D", "Past day"],
  ["P7D", "Past week"],
  ["P1M", "Past month"],
  ["P1Y", "Past year"],
]);

/** Return what to call a filter, such as `#travel`, `rating: 7`, `Trips/` or `.pdf`. */
export function filterName(filter: Filter): string {
  switch (filter.by) {
    case "tag":
      return filter.key === BARE_TAG_KEY ? `#${filter.value}` : `${filter.key}: ${filter.value}`;
    case "folder":
      return `${filter.value}/`;
    case "type":
      return `.${filter.value}`;
    case "since":
      return PERIODS.get(filter.value) ?? `Since ${filter.value}`;
  }
}

/** Return the icon for a filter's sort. */
export function filterIcon(filter: Filter): LucideIcon {
  switch (filter.by) {
    case "tag":
      return filter.key === BARE_TAG_KEY ? Hash : Tag;
    case "folder":
      return Folder;
    case "type":
      return File;
    case "since":
      return Calendar;
  }
}
