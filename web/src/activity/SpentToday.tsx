/** What today's model calls have cost. */

import { useOperation } from "../api/cache";
import { formatCount, formatSpend } from "../format/numbers";

/** One line with today's spend, which follows each call. */
export function SpentToday() {
  const spend = useOperation("kb_stats", {}).data?.spent_today;
  if (!spend) return null;
  return (
    <p className="faint">
      Today: {formatSpend(spend)}.
      {spend.unpriced > 0 && ` The limits leave out ${formatCount(spend.unpriced, "call")} without a known price.`}
    </p>
  );
}
