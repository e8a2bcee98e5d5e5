/** Listing things by the day on which they happened. */

/** Return entries under the names of their days, in their order. `timeOf` gives an entry's time in ISO form. */
export function groupByDay<Entry>(entries: Entry[], timeOf: (entry: Entry) => string): Map<string, Entry[]> {
  return Map.groupBy(entries, (entry) => nameOfDay(new Date(timeOf(entry))));
}

/** Return "Today", "Yesterday" or a date, in the reader's time zone. */
function nameOfDay(date: Date): string {
  const day = new Date();
  if (date.toDateString() === day.toDateString()) return "Today";
  day.setDate(day.getDate() - 1);
  if (date.toDateString() === day.toDateString()) return "Yesterday";
  return date.toLocaleDateString(undefined, { dateStyle: "medium" });
}
