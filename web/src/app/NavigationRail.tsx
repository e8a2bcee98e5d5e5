/** The strip of icons at the edge of the window. */

import { Link } from "../navigation/Link";
import { ROUTES, type Route } from "./routes";

type NavigationRailProps = { current: Route };

/** A link to each page, with the current one marked. */
export function NavigationRail({ current }: NavigationRailProps) {
  return (
    <nav className="rail" aria-label="Pages">
      {ROUTES.map(({ path, name, icon: Icon }) => (
        <Link
          key={path}
          to={path}
          className="icon"
          aria-label={name}
          title={name}
          aria-current={path === current.path ? "page" : undefined}
        >
          <Icon size={18} aria-hidden />
        </Link>
      ))}
    </nav>
  );
}
