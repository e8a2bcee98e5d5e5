/** The mark of a dimension. */

import { dimensionHue } from "../format/tags";

type DimensionDotProps = { name: string; title?: string };

/** A dot in a dimension's colour. */
export function DimensionDot({ name, title }: DimensionDotProps) {
  return <i className={`dot ${dimensionHue(name)}`} title={title} />;
}
