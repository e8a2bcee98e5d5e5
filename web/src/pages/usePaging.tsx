/** Showing a long list of team knowledge a part at a time. */

import { useState } from "react";
import { Button } from "../components/Button";

const FIRST_LIMIT = 50;
const LIMIT_GROWTH = 4;
const MAX_LIMIT = 1000;

/** Return how many entries to ask for, and the button that raises that. A filter has to look through all of them. */
export function usePaging(isFiltered: boolean) {
  const [shown, setShown] = useState(FIRST_LIMIT);
  const limit = isFiltered ? MAX_LIMIT : shown;

  function renderShowMore(count: number) {
    if (count < limit) return null;
    if (limit === MAX_LIMIT) return <p className="faint">Only the newest {MAX_LIMIT.toLocaleString()} are listed.</p>;
    return <Button onClick={() => setShown(Math.min(limit * LIMIT_GROWTH, MAX_LIMIT))}>Show more</Button>;
  }

  return { limit, renderShowMore };
}
